/* How plugins' registrations are checked and kept. Each is a kind or a block in the catalog, whose
 * `kind` pointer is the registry's own copy of the plugin's info struct. */
#pragma once

#include "base/arena.h"
#include "registry/families.h"

#include <muster/registry.h>
#include <muster/tools/catalog.h>

/* Takes a reference to the catalog. */
MusterRegistry *registry_new(MusterCatalog *catalog);

/* What one plugin's `load` has registered so far. None of it counts until it is committed. */
typedef struct Registration Registration;

Registration *registration_new(MusterRegistry *registry, const MusterPlugin *plugin,
                               const MusterHost *tables);
void registration_free(Registration *registration);

/* The host to give to `load`, and the way back from it. */
const MusterHost *registration_get_host(Registration *registration);
Registration *registration_from_host(const MusterHost *host);

/* Its memory lasts as long as the registry. */
Arena *registration_get_arena(Registration *registration);
const char *registration_get_plugin(const Registration *registration);

/* A lasting copy, `size` bytes long, of an info struct that starts with its own size. Members that
 * an older plugin does not have are zero. NULL, after a refusal, if the struct is unsound. */
const void *registration_copy_info(Registration *registration, const void *info, size_t size);

/* Returns false. The first refusal is the one that is reported. */
bool registration_refuse(Registration *registration, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether a callback is there. If not, the plugin is refused. */
bool registration_require(Registration *registration, bool is_present, const char *id,
                          const char *callback);

/* These fill in the kind's plugin, and refuse a bad or duplicate id and unsound descriptors. */
bool registration_add_kind(Registration *registration, const MusterKind *kind);
bool registration_add_block(Registration *registration, const MusterKind *block);

/* Its id without its plugin's, under which its settings are in that plugin's block. */
const char *system_get_key(const MusterKind *system);

/* `key` is the member that chooses among the family's kinds. */
bool registration_add_family(Registration *registration, const char *family, const char *key);

/* Gives everything to the registry, or fails with the first refusal. */
bool registration_commit(Registration *registration, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registration, registration_free)
