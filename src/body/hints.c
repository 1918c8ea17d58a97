#include "body/body.h"

void lb_hints_predict(limber_body *body, frame *frame) {
    (void)body;
    frame->hints = (hints){0};
}
