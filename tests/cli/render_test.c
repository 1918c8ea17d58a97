// limber render, judged by the pixels that it draws.
#include "cli/harness.h"

#include <cairo.h>
#include <gif_lib.h>

SCRATCH_SUITE(render);

typedef enum hue { BLUE, ORANGE, GREEN, RED, MAGENTA, HUE_COUNT } hue;

// What the first row's front views hold, below their labels.
typedef struct picture {
    int width, height;
    int pixels[HUE_COUNT];
    double mean_x[HUE_COUNT];
} picture;

static hue hue_of(uint32_t pixel) {
    int red = (int)(pixel >> 16U & 255U), green = (int)(pixel >> 8U & 255U), blue = (int)(pixel & 255U);
    if (red > green + 120 && blue > green + 120)
        return MAGENTA;
    if (blue > red + 100 && blue > green + 40)
        return BLUE;
    if (green > red + 100 && green > blue + 40)
        return GREEN;
    if (red > green + 150 && blue > green)
        return RED;
    return red > blue + 130 && green > blue + 50 ? ORANGE : HUE_COUNT;
}

static picture look_at(const char *path) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    cr_assert_eq(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    picture seen = {.width = cairo_image_surface_get_width(image), .height = cairo_image_surface_get_height(image)};
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    for (int y = 56; y < 280 && y < seen.height; y++) {
        for (int x = 0; x < seen.width; x++) {
            hue hue = hue_of(pixels[y * seen.width + x]);
            if (hue != HUE_COUNT)
                seen.mean_x[hue] += (x - seen.mean_x[hue]) / ++seen.pixels[hue];
        }
    }
    cairo_surface_destroy(image);
    return seen;
}

Test(render, the_front_view_faces_the_body_wherever_it_stands) {
    write_file("turned.csv", "time,device,px,py,pz,qx,qy,qz,qw\n0,head,30,1.6,-20,0,0.8,0,0.6\n");
    succeeds("render", "turned.csv", "-o", "a.png");
    picture seen = look_at("a.png");
    cr_assert(seen.pixels[BLUE] > 500 && seen.pixels[ORANGE] > 500);
    assert_above(seen.mean_x[BLUE] - seen.mean_x[ORANGE], 15); // The body's left is on the viewer's right.
    assert_near((seen.mean_x[BLUE] + seen.mean_x[ORANGE]) / 2, seen.width / 2.0, 5);
}

Test(render, solved_motion_has_targets_only_with_its_recording) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "a.glb");
    succeeds("render", "a.glb", "-o", "bare.png");
    cr_assert_eq(look_at("bare.png").pixels[GREEN], 0);
    succeeds("render", "a.glb", "--recording", "take.csv", "-o", "targets.png");
    cr_assert_gt(look_at("targets.png").pixels[GREEN], 100);
    cr_assert_eq(look_at("targets.png").pixels[RED], 0);
    succeeds("render", "a.glb", "--solve", "-o", "again.png");
    cr_assert_gt(look_at("again.png").pixels[GREEN], 100);

    write_stroll("other.csv", (stroll){.rate = 60, .seconds = 2, .shift = 0.2});
    succeeds("render", "a.glb", "--recording", "other.csv", "-o", "misses.png");
    cr_assert_gt(look_at("misses.png").pixels[RED], 100);
}

Test(render, debug_draws_the_poles_where_they_point_and_a_legend) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("render", "take.csv", "--frames=1", "-o", "plain.png");
    succeeds("render", "take.csv", "--frames=1", "--debug", "-o", "debug.png");
    picture plain = look_at("plain.png"), debug = look_at("debug.png");
    cr_assert(plain.pixels[MAGENTA] == 0 && debug.pixels[MAGENTA] > 20 && debug.pixels[GREEN] > 50);
    cr_assert_gt(debug.height, plain.height + 40);

    succeeds("render", "take.csv", "--frames=1", "--debug", "--set=body.pole.weight=1", "--set=body.pole.left.out=-1",
             "-o", "inward.png");
    assert_below(look_at("inward.png").mean_x[MAGENTA], debug.mean_x[MAGENTA] - 3);

    succeeds("solve", "take.csv", "-o", "a.glb");
    refuses("--debug needs --solve or --recording", "render", "a.glb", "--debug", "-o", "a.png");
    succeeds("render", "a.glb", "--recording=take.csv", "--frames=1", "--debug", "-o", "a.png");
    assert_near(look_at("a.png").pixels[MAGENTA], debug.pixels[MAGENTA], 5);
}

Test(render, options_shape_the_sheet) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("render", "take.csv", "--frames=4", "-o", "four.png");
    succeeds("render", "take.csv", "--frames=4", "--size=150", "-o", "small.png");
    succeeds("render", "take.csv", "--frames=4", "--columns=2", "-o", "square.png");
    succeeds("render", "take.csv", "--from=1", "--to=1.05", "-o", "range.png");
    picture four = look_at("four.png");
    cr_assert_eq(look_at("small.png").width, four.width / 2);
    assert_near(look_at("square.png").height, 2 * four.height, 40);
    cr_assert_eq(look_at("range.png").width, four.width, "that range has only four frames");
    cr_assert(!same_files("range.png", "four.png"));
}

Test(render, refuses_what_it_cannot_draw) {
    write_stroll("take.csv", USUAL_STROLL);
    refuses("--from must be a number from 0 to 2", "render", "take.csv", "--from=5", "-o", "a.png");
    refuses("--to must be a number from 1", "render", "take.csv", "--from=1", "--to=0.5", "-o", "a.png");
    refuses("must end in .png", "render", "take.csv", "-o", "a.jpg");
    refuses("pixels a side", "render", "take.csv", "--frames=100", "--size=2000", "-o", "a.png");
    cr_assert_eq(count_files(), 1);
}

// How many frames a GIF has, and in `seconds` how long they last.
static int count_frames(const char *path, double *seconds) {
    GifFileType *gif = DGifOpenFileName(path, NULL);
    cr_assert(gif && DGifSlurp(gif) == GIF_OK);
    int count = gif->ImageCount, pixels = gif->SWidth * gif->SHeight;
    *seconds = 0;
    for (int i = 0; i < count; i++) {
        GraphicsControlBlock control;
        cr_assert_eq(DGifSavedExtensionToGCB(gif, i, &control), GIF_OK);
        *seconds += control.DelayTime / 100.0;
        int drawn = 0, blue = 0;
        for (const GifByteType *index = gif->SavedImages[i].RasterBits, *end = index + pixels; index < end; index++) {
            GifColorType colour = gif->SColorMap->Colors[*index];
            drawn += *index != control.TransparentColor;
            blue += hue_of((uint32_t)colour.Red << 16U | (uint32_t)colour.Green << 8U | colour.Blue) == BLUE;
        }
        cr_assert(i == 0 ? drawn == pixels && blue > 100 : drawn > 100 && drawn < pixels / 2, "frame %d", i);
    }
    DGifCloseFile(gif, NULL);
    return count;
}

Test(render, a_gif_moves_and_keeps_to_the_takes_clock) {
    write_stroll("take.csv", USUAL_STROLL);
    double seconds = 0;
    succeeds("render", "take.csv", "--size=150", "-o", "a.gif");
    cr_assert_eq(count_frames("a.gif", &seconds), 51);
    assert_near(seconds, 2.04, 0.001);
    succeeds("solve", "take.csv", "--fps=5", "-o", "a.glb");
    succeeds("render", "a.glb", "--size=150", "--from=1", "--fps=30", "-o", "b.gif");
    cr_assert_eq(count_frames("b.gif", &seconds), 31);
    assert_near(seconds, 31 / 30.0, 0.01);
    refuses("--frames is only for a picture whose name ends in .png", "render", "a.glb", "--frames=3", "-o", "c.gif");
    refuses("--fps is only for a picture whose name ends in .gif", "render", "a.glb", "--fps=3", "-o", "c.png");
}
