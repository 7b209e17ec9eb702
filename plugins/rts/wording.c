#include "wording.h"

#include <stdio.h>
#include <string.h>

#define LARGEST_SHOWN 1e9f

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static void append_bytes(Words *words, const char *text, size_t length)
{
    size_t used = strlen(words->text);

    if (length > WORDS_SIZE - 1 - used) {
        length = WORDS_SIZE - 1 - used;
        while (length > 0 && continues_character(text[length]))
            length--;
    }
    memcpy(words->text + used, text, length);
    words->text[used + length] = '\0';
}

void words_append(Words *words, const char *text)
{
    append_bytes(words, text, strlen(text));
}

static int whole(float number)
{
    return (int)floorf(muster_clamp(number, -LARGEST_SHOWN, LARGEST_SHOWN));
}

Words words_number(float number)
{
    Words words;

    snprintf(words.text, sizeof words.text, "%d", whole(number));
    return words;
}

Words words_tenths(float number)
{
    int tenths = whole(number * 10 + 0.5f);
    Words words;

    snprintf(words.text, sizeof words.text, "%d.%d", tenths / 10, tenths % 10);
    return words;
}

Words words_clock(float seconds)
{
    int total = whole(ceilf(seconds));
    Words words;

    snprintf(words.text, sizeof words.text, "%d:%02d", total / 60, total % 60);
    return words;
}

Words words_fill(const Seat *seat, const char *pattern, const char *first, const char *second)
{
    const size_t slot_length = strlen("{1}");
    const char *rest = words_translate(seat, pattern);
    Words words = {0};

    while (*rest) {
        bool is_first = strncmp(rest, "{1}", slot_length) == 0;

        if (is_first || strncmp(rest, "{2}", slot_length) == 0) {
            words_append(&words, is_first ? first : second);
            rest += slot_length;
        } else {
            size_t plain = 1 + strcspn(rest + 1, "{");

            append_bytes(&words, rest, plain);
            rest += plain;
        }
    }
    return words;
}

const char *words_translate(const Seat *seat, const char *text)
{
    return *text ? ui->translate(seat->client, text) : text;
}

const char *words_setting(const Seat *seat, const char *folder, const char *id, const char *key)
{
    Words path = {0};

    words_append(&path, folder);
    words_append(&path, ".");
    for (const char *letter = id; *letter; letter++) {
        if (*letter == '.' || *letter == '\\')
            words_append(&path, "\\");
        append_bytes(&path, letter, 1);
    }
    words_append(&path, ".");
    words_append(&path, key);
    return ui->setting(seat->client, path.text);
}

static const char *label_or_id(const Seat *seat, const char *folder, const char *id)
{
    const char *label = words_setting(seat, folder, id, "label");

    return *label ? words_translate(seat, label) : id;
}

const char *words_archetype(const Seat *seat, uint32_t archetype)
{
    const char *id = game_archetype_name(&seat->game, archetype);

    return id ? label_or_id(seat, "archetypes", id) : "";
}

const char *words_resource(const Seat *seat, const char *resource)
{
    return label_or_id(seat, "project.resources", resource);
}

Words words_price(const Seat *seat, MusterList price)
{
    const float *amounts = price.items;
    Words words = {0};

    for (uint32_t i = 0; i < price.count; i++) {
        words_append(&words, i > 0 ? ", " : "");
        words_append(&words, words_number(amounts[i]).text);
        words_append(&words, " ");
        words_append(&words, words_resource(seat, price.names[i]));
    }
    return words;
}

Words words_short_price(const Seat *seat, MusterList price)
{
    const float *amounts = price.items;
    Words words = {0};

    for (uint32_t i = 0; i < price.count; i++) {
        const char *label = words_resource(seat, price.names[i]);
        size_t initial = *label ? 1 : 0;

        while (continues_character(label[initial]))
            initial++;

        words_append(&words, i > 0 ? " " : "");
        words_append(&words, words_number(amounts[i]).text);
        append_bytes(&words, label, initial);
    }
    return words;
}
