/* Checks a plugin's descriptor tables before anything trusts their offsets. */
#pragma once

#include <glib.h>
#include <muster/descriptor.h>

/* `size` is that of the C struct that `fields` (it may be NULL) compile to. */
bool descriptors_check(const MusterSetting *fields, uint32_t size, GError **error);
