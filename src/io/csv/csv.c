#include "io/csv/csv.h"

#include "base/error.h"
#include "util/text_file.h"

enum { GUESSING_BYTES = 4096 };

void lb_csv_guess_delimiter(csv_reader *csv) {
    span ahead = lb_stream_peek(csv->from, GUESSING_BYTES);
    if (ahead.size > 5 && span_is((span){ahead.bytes, 4}, "sep=") && is_line_end(ahead.bytes[5]) &&
        strchr(",;\t|: ", ahead.bytes[4]))
        csv->stated_delimiter = ahead.bytes[4];
    size_t most = 0;
    csv->delimiter = (char)(csv->stated_delimiter ? csv->stated_delimiter : ' ');
    for (const char *candidate = ",;\t|"; *candidate; candidate++) {
        size_t count = 0;
        bool is_quoted = false;
        for (size_t i = 0; i < ahead.size && !is_line_end(ahead.bytes[i]); i++) {
            is_quoted = is_quoted != (ahead.bytes[i] == '"');
            count += !is_quoted && ahead.bytes[i] == *candidate;
        }
        if (count > 0 && *candidate == csv->stated_delimiter)
            count = SIZE_MAX;
        if (count > most) {
            most = count;
            csv->delimiter = *candidate;
        }
    }
}

static bool take_if(stream_reader *from, char wanted) {
    return stream_peek_byte(from) == wanted && stream_take_byte(from) == wanted;
}

// Every kind of line end comes back as LF.
static int take_character(csv_reader *csv) {
    int c = stream_take_byte(csv->from);
    if (c != '\r' && c != '\n')
        return c;
    if (c == '\r')
        take_if(csv->from, '\n');
    csv->lines_read++;
    return '\n';
}

// Gives the character that ended the cell.
static limber_status read_cell(csv_reader *csv, int *ending, limber_error *error) {
    while (stream_peek_byte(csv->from) == ' ')
        stream_take_byte(csv->from);
    bool is_quoted = take_if(csv->from, '"');
    for (;;) {
        int c = take_character(csv);
        if (!is_quoted && (c == csv->delimiter || c == '\n' || c == STREAM_END)) {
            *ending = c;
            return LIMBER_OK;
        }
        if (is_quoted && (c == STREAM_END || csv->text_size == sizeof csv->text))
            return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu, column %zu: a quotation mark is never closed", csv->line,
                        csv->cell_count + 1);
        if (csv->text_size == sizeof csv->text)
            return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the row is longer than %d bytes", csv->line,
                        CSV_LONGEST_ROW);
        if (is_quoted && c == '"' && !take_if(csv->from, '"'))
            is_quoted = false;
        else
            csv->text[csv->text_size++] = (char)c;
    }
}

limber_status lb_csv_read_row(csv_reader *csv, limber_error *error) {
    if (stream_peek_byte(csv->from) == STREAM_END)
        return LIMBER_END;
    csv->line = csv->lines_read + 1;
    csv->cell_count = csv->text_size = 0;
    for (int ending = (uint8_t)csv->delimiter; ending == csv->delimiter;) {
        if (csv->cell_count == CSV_MOST_CELLS)
            return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the row has more than %d columns", csv->line,
                        CSV_MOST_CELLS);
        TRY(read_cell(csv, &ending, error));
        csv->cell_end[csv->cell_count++] = (uint32_t)csv->text_size;
        csv->is_unended = ending == STREAM_END;
    }
    return LIMBER_OK;
}

span lb_csv_cell(const csv_reader *csv, size_t index) {
    if (index >= csv->cell_count)
        return span_of_text("");
    size_t start = index > 0 ? csv->cell_end[index - 1] : 0;
    return lb_trim((span){csv->text + start, csv->cell_end[index] - start});
}

bool lb_csv_is_blank_from(const csv_reader *csv, size_t index) {
    for (; index < csv->cell_count; index++)
        if (lb_csv_cell(csv, index).size > 0)
            return false;
    return true;
}

// The apostrophe is one of them, so that text which begins with one reads back whole.
static bool needs_apostrophe(char first) {
    return first != '\0' && strchr("=+-@\t\r\n '", first) != NULL;
}

void lb_csv_write_text(buffer *to, const char *text) {
    bool is_quoted = strpbrk(text, ",;|\"\t\r\n") != NULL;
    if (is_quoted)
        lb_buffer_append_byte(to, '"');
    if (needs_apostrophe(*text))
        lb_buffer_append_byte(to, '\'');
    for (; *text; text++) {
        if (*text == '"')
            lb_buffer_append_byte(to, '"');
        lb_buffer_append_byte(to, *text);
    }
    if (is_quoted)
        lb_buffer_append_byte(to, '"');
}

span lb_csv_text(span cell) {
    return span_after(cell, cell.size > 1 && cell.bytes[0] == '\'' && needs_apostrophe(cell.bytes[1]));
}
