/* Where a named thing is used, and renaming it everywhere at once, formulas included.
 *
 * A thing is given by the path that declares it: a document ("brains.guard"), or a key of a map
 * ("brains.guard.facts.hungry", "archetypes.wolf.stats.speed", "project.teams.red"). */
#pragma once

#include "project/project.h"

/* The setting paths that refer to the thing, in the order of the documents. */
GStrv muster_project_dup_uses(MusterProject *self, const char *path);

/* Renames the thing and its uses as one undo step. A name that several documents declare, such as
 * a stat, is one thing and changes in all of them. Any other key of a map is simply renamed.
 * Refuses a name that is taken, or that the formulas which use it could not hold. */
bool muster_project_rename(MusterProject *self, const char *path, const char *new_name,
                           GError **error);
