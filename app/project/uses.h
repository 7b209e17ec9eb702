/* Every place at which a project mentions one named thing. */
#pragma once

#include <muster/content.h>

typedef struct Thing {
    MusterReferenceKind kind; /* NOTHING for a key that nothing can refer to */
    char *name;
    char *path; /* where it is declared */
    bool is_key;
} Thing;

typedef enum UseForm {
    USE_KEY,  /* in the last key of `path` */
    USE_TEXT, /* in the string at `path` */
} UseForm;

typedef struct Use {
    UseForm form;
    char *path;
    uint32_t start; /* in bytes */
    uint32_t length;
    bool declares;
    bool is_escaped; /* as a key within a setting path is */
} Use;

/* Finds what `path` declares. */
bool thing_find(const MusterSource *source, const char *path, Thing *thing, GError **error);
void thing_clear(Thing *thing);

/* An array of Use, with the thing's own declaration, sorted by path and start. */
GArray *thing_list_uses(const MusterSource *source, const MusterRegistry *registry,
                        const Thing *thing);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Thing, thing_clear)
