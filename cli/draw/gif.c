#include "draw/gif.h"

#include "common/system.h"
#include "common/terminal.h"
#include "draw/marks.h"

#ifdef HAS_GIFLIB

#include <gif_lib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { HUES = 10, SHADES = 17, PALETTE_SIZE = HUES * SHADES, CACHE_BITS = 6, UNCACHED = 0 };
enum { GIF_COLOURS = 256, UNCHANGED = GIF_COLOURS - 1 }; // A transparent pixel keeps the frame before, and packs well.

struct gif {
    const char *path;
    GifFileType *file;
    GifColorType palette[GIF_COLOURS];
    uint8_t nearest[1U << 3 * CACHE_BITS]; // One more than the palette's index, by a colour's high bits.
    GifPixelType *shown, *changes;
};

static void check(const gif *gif, bool is_done) {
    if (!is_done)
        die("%s: the GIF cannot be encoded", gif->path);
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    output_write(file->UserData, bytes, (size_t)count);
    return count;
}

static GifByteType byte_of(double channel) {
    return (GifByteType)lround(UINT8_MAX * channel);
}

// The palette is fixed, so that colours do not flicker: each hue runs from ink through itself to white.
static void fill_palette(GifColorType palette[PALETTE_SIZE]) {
    const colour hues[HUES] = {LEFT_COLOUR,
                               RIGHT_COLOUR,
                               TORSO_COLOUR,
                               SKIN_COLOUR,
                               TARGET_COLOUR,
                               MISS_COLOUR,
                               mark_colour(LIMBER_MARK_POLE),
                               mark_colour(LIMBER_MARK_STEP),
                               mark_colour(LIMBER_MARK_TRACKER),
                               TILE_COLOUR};
    for (int i = 0; i < PALETTE_SIZE; i++) {
        double lightness = 2.0 * (i % SHADES) / (SHADES - 1) - 1;
        colour shade = mix_colours(hues[i / SHADES], lightness < 0 ? INK : WHITE, fabs(lightness));
        palette[i] = (GifColorType){byte_of(shade.red), byte_of(shade.green), byte_of(shade.blue)};
    }
}

static void loop_for_ever(const gif *gif) {
    static const char application[] = "NETSCAPE2.0", loop_count[] = {1, 0, 0};
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                   EGifPutExtensionBlock(gif->file, sizeof application - 1, application) &&
                   EGifPutExtensionBlock(gif->file, sizeof loop_count, loop_count) &&
                   EGifPutExtensionTrailer(gif->file));
}

gif *gif_begin(output *output, int width, int height) {
    gif *made = allocate(1, sizeof *made);
    fill_palette(made->palette);
    made->path = output->path;
    made->changes = allocate((size_t)width, (size_t)height);
    made->shown = memset(allocate((size_t)width, (size_t)height), UNCHANGED, (size_t)width * (size_t)height);
    made->file = EGifOpen(output, write_bytes, NULL);
    check(made, made->file != NULL);
    EGifSetGifVersion(made->file, true);
    ColorMapObject colours = {.ColorCount = GIF_COLOURS, .BitsPerPixel = CHAR_BIT, .Colors = made->palette};
    check(made, EGifPutScreenDesc(made->file, width, height, CHAR_BIT, 0, &colours));
    loop_for_ever(made);
    return made;
}

static int find_nearest(const GifColorType palette[PALETTE_SIZE], const uint8_t rgb[3]) {
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        int red = rgb[0] - palette[i].Red, green = rgb[1] - palette[i].Green, blue = rgb[2] - palette[i].Blue;
        int squared = red * red + green * green + blue * blue;
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

static GifPixelType index_of(gif *gif, uint32_t pixel) {
    const uint8_t rgb[] = {(uint8_t)(pixel >> 16U), (uint8_t)(pixel >> 8U), (uint8_t)pixel};
    uint32_t key = 0;
    for (int k = 0; k < 3; k++)
        key = key << CACHE_BITS | (uint32_t)rgb[k] >> (8U - CACHE_BITS);
    if (gif->nearest[key] == UNCACHED)
        gif->nearest[key] = (uint8_t)(find_nearest(gif->palette, rgb) + 1);
    return (GifPixelType)(gif->nearest[key] - 1);
}

void gif_add(gif *gif, cairo_surface_t *image, int centiseconds) {
    cairo_surface_flush(image);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image); // Rows of RGB24 have no padding.
    int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    for (int i = 0; i < width * height; i++) {
        GifPixelType index = index_of(gif, pixels[i]);
        gif->changes[i] = index == gif->shown[i] ? UNCHANGED : index;
        gif->shown[i] = index;
    }
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = centiseconds, .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
                   EGifPutImageDesc(gif->file, 0, 0, width, height, false, NULL) &&
                   EGifPutLine(gif->file, gif->changes, width * height));
}

void gif_finish(gif *gif) {
    check(gif, EGifCloseFile(gif->file, NULL));
    free(gif->shown);
    free(gif->changes);
    free(gif);
}

#else

gif *gif_begin(output *output, int width, int height) {
    (void)width, (void)height;
    die("%s: this copy of limber was built without giflib (Debian: libgif-dev), so it cannot write GIF", output->path);
}

void gif_add(gif *gif, cairo_surface_t *image, int centiseconds) {
    (void)gif, (void)image, (void)centiseconds;
}

void gif_finish(gif *gif) {
    (void)gif;
}

#endif
