// Tells what a log's column holds from its name, such as "HeadPosX", "hmd_rot_w" or "Left Controller Yaw (deg)".
// Letter case and punctuation do not count, and the words may come in any order. A name with any other word in it,
// such as "HeadVelocityX" or "LeftEyePosX", is no device's.
#include "io/csv/device_table.h"

enum { LONGEST_NAME = 63, MOST_WORDS = 8 };
enum { RANK_OF_FULL_NAME = 4 }; // Added for a name that is not initials, so that it outranks any that is.

// Those after UNIT may be said twice, as in "HandController".
typedef enum word_kind { SIDE, NUMBER, AXIS, UNIT, PART, QUANTITY, EULER, LESSER, FILLER, KIND_COUNT } word_kind;

enum { LEFT = 1, RIGHT, LEFT_INITIALS, RIGHT_INITIALS, LEFT_LETTER, RIGHT_LETTER };
enum { TIME = 1, POSITION, ROTATION, TRACKED };
enum { X = 1, Y, Z, W, PITCH, YAW, ROLL };
enum { UNITS_OF = 8 }; // A unit's value is this times its quantity, plus its own number.

static const struct {
    const char *words;
    uint8_t kind, value;
} vocabulary[] = {
    {"left", SIDE, LEFT},
    {"right", SIDE, RIGHT},
    {"lh lc", SIDE, LEFT_INITIALS},
    {"rh rc", SIDE, RIGHT_INITIALS},
    {"l", SIDE, LEFT_LETTER},
    {"r", SIDE, RIGHT_LETTER},
    {"head headset hmd camera cam centereye", PART, LIMBER_ROLE_HEAD},
    {"hand controller touch ctrl wrist grip", PART, LIMBER_ROLE_LEFT_HAND},
    {"hips hip waist pelvis", PART, LIMBER_ROLE_HIPS},
    {"chest torso", PART, LIMBER_ROLE_CHEST},
    {"foot ankle", PART, LIMBER_ROLE_LEFT_FOOT},
    {"knee", PART, LIMBER_ROLE_LEFT_KNEE},
    {"elbow", PART, LIMBER_ROLE_LEFT_ELBOW},
    {"shoulder", PART, LIMBER_ROLE_LEFT_SHOULDER},
    {"time timestamp t elapsed", QUANTITY, TIME},
    {"position pos location loc translation p t", QUANTITY, POSITION},
    {"rotation rot orientation orient ori quaternion quat q r", QUANTITY, ROTATION},
    {"tracked istracked valid isvalid", QUANTITY, TRACKED},
    {"euler angles angle", EULER, 1},
    {"x", AXIS, X},
    {"y", AXIS, Y},
    {"z", AXIS, Z},
    {"w", AXIS, W},
    {"pitch", AXIS, PITCH},
    {"yaw", AXIS, YAW},
    {"roll", AXIS, ROLL},
    {"s sec secs seconds", UNIT, (UNITS_OF * TIME) + LIMBER_TIME_UNIT_SECONDS},
    {"ms msec millis milliseconds", UNIT, (UNITS_OF * TIME) + LIMBER_TIME_UNIT_MILLISECONDS},
    {"us usec micros microseconds \xc2\xb5s \xce\xbcs \xb5s", UNIT, (UNITS_OF * TIME) + LIMBER_TIME_UNIT_MICROSECONDS},
    {"ns nanos nanoseconds", UNIT, (UNITS_OF * TIME) + LIMBER_TIME_UNIT_NANOSECONDS},
    {"m meters metres", UNIT, (UNITS_OF * POSITION) + LIMBER_LENGTH_UNIT_METRES},
    {"cm", UNIT, (UNITS_OF * POSITION) + LIMBER_LENGTH_UNIT_CENTIMETRES},
    {"mm", UNIT, (UNITS_OF * POSITION) + LIMBER_LENGTH_UNIT_MILLIMETRES},
    {"in inches", UNIT, (UNITS_OF * POSITION) + LIMBER_LENGTH_UNIT_INCHES},
    {"ft", UNIT, (UNITS_OF * POSITION) + LIMBER_LENGTH_UNIT_FEET},
    {"deg degrees \xc2\xb0 \xb0", UNIT, (UNITS_OF * ROTATION) + LIMBER_ANGLE_UNIT_DEGREES},
    {"rad radians", UNIT, (UNITS_OF * ROTATION) + LIMBER_ANGLE_UNIT_RADIANS},
    {"local raw relative unix epoch utc system date", LESSER, 1},
    {"tracker anchor device transform pose world global main player user vr xr ovr unity game real session since "
     "startup start in ticks",
     FILLER, 1},
};

typedef struct words {
    uint8_t of[KIND_COUNT]; // 0 for a kind that the name has no word of.
} words;

static bool find_device(const uint8_t *of, uint8_t *device) {
    bool is_sided = of[PART] != LIMBER_ROLE_HEAD && of[PART] != LIMBER_ROLE_HIPS && of[PART] != LIMBER_ROLE_CHEST;
    if (of[NUMBER]) {
        bool is_controller = of[PART] == LIMBER_ROLE_LEFT_HAND;
        *device = (uint8_t)((is_controller ? FIRST_CONTROLLER : FIRST_TRACKER) + of[NUMBER] - 1);
        return (is_controller || (of[FILLER] && !of[PART])) && !of[SIDE];
    }
    bool is_right = of[SIDE] == RIGHT || of[SIDE] == RIGHT_INITIALS || of[SIDE] == RIGHT_LETTER;
    *device = (uint8_t)((of[PART] ? of[PART] : LIMBER_ROLE_LEFT_HAND) + is_right);
    bool is_too_terse = of[SIDE] >= LEFT_LETTER && !of[PART] && !of[QUANTITY] && of[AXIS] < PITCH; // As "rx" is.
    return is_sided == (of[SIDE] != 0) && !is_too_terse;
}

static bool interpret(const uint8_t *of, column_meaning *meaning) {
    bool is_angle = of[EULER] || of[AXIS] >= PITCH;
    int implied = of[AXIS] ? POSITION : of[UNIT] / UNITS_OF;
    int quantity = of[QUANTITY] ? of[QUANTITY] : is_angle ? ROTATION : implied;
    int axis = of[AXIS] - (of[AXIS] >= PITCH ? PITCH : X);
    bool is_initials = of[SIDE] == LEFT_INITIALS || of[SIDE] == RIGHT_INITIALS; // "LH" may be a heel or a hip.
    *meaning = (column_meaning){
        .unit = of[UNIT] % UNITS_OF,
        .rank = (uint8_t)(1 + RANK_OF_FULL_NAME * !is_initials + 2 * !of[LESSER] + (of[QUANTITY] || is_angle)),
        .is_named_angle = of[AXIS] >= PITCH};
    if ((of[UNIT] && of[UNIT] / UNITS_OF != quantity) || (is_angle && quantity != ROTATION))
        return false;
    if (quantity == TIME)
        return !of[SIDE] && !of[PART] && !of[NUMBER] && !of[AXIS];
    int first = quantity == POSITION ? FIELD_POSITION : is_angle ? FIELD_ANGLE : FIELD_ROTATION;
    meaning->field = (device_field)(quantity == TRACKED ? FIELD_TRACKED : first + axis);
    bool has_its_axis = quantity == TRACKED ? !of[AXIS] : of[AXIS] && (of[AXIS] != W || first == FIELD_ROTATION);
    return has_its_axis && find_device(of, &meaning->device);
}

// Tries each word that the text may begin with, since "r" can be a side or a rotation, and "hip" can be half of "hips".
// NOLINTNEXTLINE(misc-no-recursion): to a depth of MOST_WORDS.
static bool read_words(const char *text, words found, int count, column_meaning *meaning) {
    if (!*text || count == MOST_WORDS)
        return !*text && interpret(found.of, meaning);
    if (is_digit(*text) && !found.of[NUMBER]) {
        found.of[NUMBER] = (uint8_t)(*text - '0' + 1);
        return read_words(text + 1, found, count + 1, meaning);
    }
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++) {
        words next = found;
        uint8_t *slot = &next.of[vocabulary[i].kind];
        if (*slot && (*slot != vocabulary[i].value || vocabulary[i].kind <= UNIT))
            continue;
        bool is_repeat = *slot != 0;
        *slot = vocabulary[i].value;
        for (const char *word = vocabulary[i].words; *word;) {
            size_t length = 0;
            bool matches = true;
            for (; word[length] && word[length] != ' '; length++)
                matches = matches && word[length] == text[length];
            if (matches && !(is_repeat && length == 1) && read_words(text + length, next, count + 1, meaning))
                return true;
            word += length + (word[length] == ' ');
        }
    }
    return false;
}

// `ending` is added to the name, and is at most four letters.
static bool read_name(span name, const char *ending, column_meaning *meaning) {
    char letters[LONGEST_NAME + sizeof "posx"];
    size_t length = 0;
    for (size_t i = 0; i < name.size && i < LONGEST_NAME; i++) {
        char c = lower_case(name.bytes[i]);
        if (is_digit(c) || (c >= 'a' && c <= 'z') || (uint8_t)c >= 0x80)
            letters[length++] = c;
    }
    memcpy(letters + length, ending, strlen(ending) + 1);
    return name.size <= LONGEST_NAME && read_words(letters, (words){{0}}, 0, meaning);
}

bool lb_read_column_name(span name, column_meaning *meaning) {
    return read_name(name, "", meaning);
}

// Initials are left to the search for hands, which knows whether the file has others. A tracker keeps its own name,
// since calibration finds where it is worn.
limber_role lb_role_of_label(const char *label) {
    column_meaning meaning;
    limber_role role = limber_role_find(label);
    bool is_spelled_otherwise = role == LIMBER_ROLE_UNKNOWN && strlen(label) > 2 &&
                                read_name(span_of_text(label), "posx", &meaning) &&
                                meaning.device <= LIMBER_ROLE_RIGHT_HAND && meaning.rank > RANK_OF_FULL_NAME;
    return is_spelled_otherwise ? meaning.device : role;
}
