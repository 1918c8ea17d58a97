#include "rig/map/names.h"

#include "base/scalar.h"
#include "base/text.h"

enum { LONGEST_NAME = 128 }; // Only the end of a longer one is read.

typedef enum word_trait {
    TRAIT_NONE = 0,
    TRAIT_LEFT = 1,
    TRAIT_RIGHT = 2,
    TRAIT_UPPER = 4,
    TRAIT_LOWER = 8,
    TRAIT_JOINT = 16,
    TRAIT_PALM = 32,
    TRAIT_HELPER = 64,
    TRAIT_END = 128,
    TRAIT_DEFORMS = 256,
    TRAIT_TWIST = 512,
} word_trait;

// Each word is followed by a space.
static const struct {
    body_part part;
    word_trait trait;
    const char *words;
} vocabulary[] = {
    {PART_CENTRE, TRAIT_NONE, "center centre groove cog センター グルーブ "},
    {PART_HIPS, TRAIT_NONE, "hips hip pelvis buttock 腰 下半身 "},
    {PART_SPINE, TRAIT_NONE, "spine chest torso abdomen ab waist back thorax ribs ribcage belly tummy 上半身 "},
    {PART_NECK, TRAIT_NONE, "neck 首 "},
    {PART_HEAD, TRAIT_NONE, "head skull 頭 "},
    {PART_JAW, TRAIT_NONE, "jaw mandible あご 顎 "},
    {PART_EYE, TRAIT_NONE, "eye eyeball 目 "},
    {PART_ARM, TRAIT_NONE, "arm 腕 "},
    {PART_COLLAR, TRAIT_NONE, "collar clavicle clav scapula "},
    {PART_SHOULDER, TRAIT_NONE, "shoulder shldr 肩 "},
    {PART_UPPER_ARM, TRAIT_NONE, "humerus bicep "},
    {PART_LOWER_ARM, TRAIT_NONE, "radius ulna "},
    {PART_LOWER_ARM, TRAIT_JOINT, "elbow ひじ 肘 "},
    {PART_HAND, TRAIT_NONE, "hand "},
    {PART_HAND, TRAIT_JOINT, "wrist 手首 "},
    {PART_FINGER, TRAIT_NONE, "finger fingers digit "},
    {PART_THUMB, TRAIT_NONE, "thumb 親指 "},
    {PART_INDEX, TRAIT_NONE, "index pointer 人指 人差指 人差し指 "},
    {PART_MIDDLE, TRAIT_NONE, "middle mid 中指 "},
    {PART_RING, TRAIT_NONE, "ring 薬指 "},
    {PART_LITTLE, TRAIT_NONE, "little pinky pinkie 小指 "},
    {PART_LEG, TRAIT_NONE, "leg 足 "},
    {PART_UPPER_LEG, TRAIT_NONE, "thigh femur "},
    {PART_LOWER_LEG, TRAIT_NONE, "shin calf tibia shank "},
    {PART_LOWER_LEG, TRAIT_JOINT, "knee ひざ 膝 "},
    {PART_FOOT, TRAIT_NONE, "foot "},
    {PART_FOOT, TRAIT_JOINT, "ankle 足首 "},
    {PART_TOES, TRAIT_NONE, "toe toes ball つま先 爪先 足先 "},
    {PART_NONE, TRAIT_LEFT, "left l lf lft 左 "},
    {PART_NONE, TRAIT_RIGHT, "right r rt rgt 右 "},
    {PART_NONE, TRAIT_UPPER, "upper up "},
    {PART_NONE, TRAIT_LOWER, "lower low lo fore "},
    {PART_NONE, TRAIT_PALM, "metacarpal carpal meta palm in "},
    {PART_NONE, TRAIT_TWIST, "twist roll 捩 "},
    {PART_NONE, TRAIT_HELPER, "share helper corrective tweak mch sec offset assimp キャンセル "},
    {PART_NONE, TRAIT_HELPER, "ik fk ctrl control pole target heel socket slot attach weapon prop dummy ＩＫ ダミー "},
    {PART_NONE, TRAIT_HELPER, "hair skirt sleeve tail wing breast bust lid brow lash forehead highlight "},
    {PART_NONE, TRAIT_END, "end site nub tip top leaf 先 "},
    {PART_NONE, TRAIT_DEFORMS, "def d "},
    {PART_NONE, TRAIT_NONE, "bone joint jnt base bend bip mixamorig face root "},
};

// What the words so far have said.
typedef struct parsed_name {
    uint32_t parts, traits;
    int32_t other_words;
} parsed_name;

static bool is_capital(char c) {
    return c != lower_case(c);
}

static bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

static bool is_beyond_ascii(char c) {
    return (unsigned char)c >= 0x80U;
}

// Reads the longest known word that starts the text, and returns its length or 0.
static size_t read_word(parsed_name *parsed, const char *text, size_t length) {
    size_t longest = 0;
    size_t row = 0;
    for (size_t i = 0; i < COUNT_OF(vocabulary); i++) {
        for (const char *word = vocabulary[i].words; *word != '\0'; word = strchr(word, ' ') + 1) {
            size_t same = 0;
            while (same < length && lower_case(text[same]) == word[same])
                same++;
            if (word[same] == ' ' && same > longest) {
                longest = same;
                row = i;
            }
        }
    }
    if (longest > 0) {
        parsed->parts |= part_bit(vocabulary[row].part);
        parsed->traits |= (uint32_t)vocabulary[row].trait;
    }
    return longest;
}

// Letters count only if known words make up all of them: "lefthand" does, "armature" does not.
static bool read_compound(parsed_name *parsed, const char *text, size_t length, size_t longest_first) {
    parsed_name tried = *parsed;
    for (size_t at = 0; at < length;) {
        size_t taken = read_word(&tried, text + at, at == 0 ? longest_first : length - at);
        bool is_stray_letter = taken == 1 && at > 0 && at + 1 < length;
        if (taken == 0 || is_stray_letter)
            return false;
        at += taken;
    }
    *parsed = tried;
    return true;
}

// The second try is for "lfoot", which is not "lf" and "oot".
static void read_letters(parsed_name *parsed, const char *text, size_t length) {
    if (!read_compound(parsed, text, length, length) && !read_compound(parsed, text, length, 1))
        parsed->other_words++;
}

// Japanese has no spaces, so known words are picked out from among the rest.
static void read_japanese(parsed_name *parsed, const char *text, size_t length) {
    bool has_others = false;
    for (size_t at = 0; at < length;) {
        size_t taken = read_word(parsed, text + at, length - at);
        has_others = has_others || taken == 0;
        at += taken > 0 ? taken : 1;
    }
    parsed->other_words += has_others;
}

// The length of the first word, as capitals divide them: "LHipJoint" is L, Hip and Joint.
static size_t count_letters(const char *text) {
    size_t length = 1;
    for (; is_letter(text[length]); length++) {
        bool lower_follows = is_letter(text[length + 1]) && !is_capital(text[length + 1]);
        if (is_capital(text[length]) && (!is_capital(text[length - 1]) || lower_follows))
            break;
    }
    return length;
}

static const char *without_namespace(const char *name) {
    size_t length = strlen(name);
    const char *start = length > LONGEST_NAME ? name + length - LONGEST_NAME : name;
    for (const char *at = start; *at != '\0'; at++)
        if ((*at == ':' || *at == '|' || *at == '/') && at[1] != '\0')
            start = at + 1;
    return start;
}

static parsed_name read_words(const char *text) {
    parsed_name parsed = {0};
    while (*text != '\0') {
        size_t length = 1;
        if (is_letter(*text)) {
            length = count_letters(text);
            read_letters(&parsed, text, length);
        } else if (is_beyond_ascii(*text)) {
            while (is_beyond_ascii(text[length]))
                length++;
            read_japanese(&parsed, text, length);
        }
        text += length;
    }
    return parsed;
}

static bool has_trait(const parsed_name *parsed, word_trait trait) {
    return (parsed->traits & (uint32_t)trait) != 0;
}

static body_part last_part(uint32_t parts) {
    uint32_t trunk = part_bit(PART_SPINE) | part_bit(PART_NECK);
    if (parts & trunk) // "SpineMid" is no finger.
        parts &= ~part_bit(PART_MIDDLE);
    body_part part = PART_TOES;
    while (part != PART_NONE && !(parts & part_bit(part)))
        part--;
    return part;
}

// Narrows a part by the words around it.
static body_part qualify(body_part part, const parsed_name *parsed) {
    bool upper = has_trait(parsed, TRAIT_UPPER);
    bool lower = has_trait(parsed, TRAIT_LOWER);
    if (part == PART_ARM && upper != lower)
        return upper ? PART_UPPER_ARM : PART_LOWER_ARM;
    if (part == PART_LEG && upper != lower)
        return upper ? PART_UPPER_LEG : PART_LOWER_LEG;
    if (part == PART_HIPS && has_trait(parsed, TRAIT_LEFT) != has_trait(parsed, TRAIT_RIGHT))
        return PART_SIDE_HIP;
    return part == PART_JAW && upper ? PART_NONE : part;
}

name_meaning lb_read_name(const char *name) {
    parsed_name parsed = read_words(without_namespace(name));
    name_meaning meaning = {.part = qualify(last_part(parsed.parts), &parsed),
                            .side = LIMBER_NONE,
                            .is_helper = has_trait(&parsed, TRAIT_HELPER) || has_trait(&parsed, TRAIT_TWIST),
                            .is_twist = has_trait(&parsed, TRAIT_TWIST) && !has_trait(&parsed, TRAIT_HELPER),
                            .is_end = has_trait(&parsed, TRAIT_END),
                            .deforms = has_trait(&parsed, TRAIT_DEFORMS),
                            .is_joint_word = has_trait(&parsed, TRAIT_JOINT),
                            .is_in_palm = has_trait(&parsed, TRAIT_PALM),
                            .other_words = parsed.other_words};
    if (has_trait(&parsed, TRAIT_LEFT) != has_trait(&parsed, TRAIT_RIGHT))
        meaning.side = has_trait(&parsed, TRAIT_LEFT) ? LIMBER_LEFT : LIMBER_RIGHT;
    return meaning;
}
