/* Something in a project that has a name, and the ways in which documents use that name. */
#pragma once

#include <muster/content.h>
#include <muster/tools/source.h>

typedef struct Thing {
    MusterReferenceKind kind; /* NOTHING for a key that only setting paths name */
    const char *family;       /* of a CUSTOM kind */
    char *name;
    char *path;     /* that declares it */
    bool is_key;    /* its name is the path's last key, and not the text there */
    bool is_scoped; /* its uses are found by linking the brains; see MUSTER_SETTING_SCOPED */
} Thing;

typedef enum UseForm {
    USE_KEY,  /* part of the path's last key */
    USE_TEXT, /* part of the string at the path */
} UseForm;

typedef struct Use {
    UseForm form;
    char *path;
    uint32_t start;
    uint32_t length;
    bool declares;
    bool is_escaped; /* it stands in a setting path */
    char *changed;   /* within a mode's or scenario's override: the path that this sets */
} Use;

/* Whether the text of such a setting is a thing's own name, which can be changed from there. */
bool setting_gives_a_name(const MusterSetting *setting);

/* The thing that `path` declares, as a key or as text. */
bool thing_find(const MusterSource *source, const char *path, Thing *thing, GError **error);
void thing_clear(Thing *thing);

/* Whether a name of this kind, or the name in such a setting, can be the thing's. */
bool thing_has_kind(const Thing *thing, MusterReferenceKind kind);
bool thing_fits_setting(const Thing *thing, const MusterSetting *setting);

/* Whether formulas commonly name such things. A plugin's function may take any name. */
bool thing_can_be_in_formulas(const Thing *thing);

/* The first place from `from` on, within `text`, where its name is a whole word, or NULL. */
const char *thing_find_word(const Thing *thing, const char *text, const char *from);

/* An array that owns its Uses. */
GArray *uses_new(void);

/* The document that a use is about. For an override, that is the one which it changes. */
char *use_dup_document(const Use *use, const MusterCatalog *catalog);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Thing, thing_clear)
