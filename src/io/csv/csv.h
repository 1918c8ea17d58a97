// Rows of cells from delimited text, as spreadsheets save it.
#ifndef LIMBER_IO_CSV_CSV_H
#define LIMBER_IO_CSV_CSV_H

#include "io/stream.h"

enum { CSV_MOST_CELLS = 4096, CSV_LONGEST_ROW = 1 << 16 };

typedef struct csv_reader {
    stream_reader *from;
    char delimiter, stated_delimiter;
    size_t lines_read;
    size_t line; // On which the row began, from 1.
    size_t cell_count, text_size;
    bool is_unended; // The text stopped with no line end.
    uint32_t cell_end[CSV_MOST_CELLS];
    char text[CSV_LONGEST_ROW]; // The row's cells, end to end and unquoted.
} csv_reader;

// Takes what a line such as "sep=;" has stated, or the commonest of comma, semicolon, tab and bar in the coming line,
// or else spaces.
void lb_csv_guess_delimiter(csv_reader *csv);

// Returns LIMBER_END after the last row.
limber_status lb_csv_read_row(csv_reader *csv, limber_error *error);

// Without the spaces around it. Empty past the row's end.
span lb_csv_cell(const csv_reader *csv, size_t index);

// Whether the row has nothing from this cell on.
bool lb_csv_is_blank_from(const csv_reader *csv, size_t index);

// Writes a cell that a spreadsheet shows as text: quoted if need be, and behind an apostrophe if it might be a formula.
void lb_csv_write_text(buffer *to, const char *text);

// A cell without that apostrophe.
span lb_csv_text(span cell);

#endif
