/* Reads gettext's .po files as msgfmt does. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct PoFile {
    /* From each original to its translation, or of a plural to the first form. The header is that
     * of "". As in a .mo file, an entry's context and the byte 4 stand before its original, and
     * entries that are fuzzy, obsolete or untranslated are left out. */
    GHashTable *texts;

    /* The originals of all entries that have no context and are not obsolete, in order. */
    GPtrArray *originals;

    /* The first mistake, or NULL. An entry that has one is left out, and the others are read. */
    char *fault;
    uint32_t fault_line;
} PoFile;

/* The texts are in UTF-8, whichever encoding the header names. */
PoFile po_read(GBytes *bytes);
void po_clear(PoFile *file);

/* The value of a line of the header, such as "Language-Team", or NULL. */
char *po_dup_header(const PoFile *file, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PoFile, po_clear)
