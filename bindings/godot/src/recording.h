// LimberRecording: reads a CSV or BSOR recording a frame at a time, for LimberPlayback. It is not a public class.
#ifndef LIMBER_GODOT_RECORDING_H
#define LIMBER_GODOT_RECORDING_H

#include "classes.h"

extern const class_table recording_class;

#endif
