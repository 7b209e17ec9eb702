/* Packs words that mostly repeat, for a snapshot. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* `size` is in bytes, and a whole number of 32-bit words. */
GBytes *packing_pack(const void *data, size_t size);

/* False unless it fills `size` exactly. */
bool packing_unpack(const uint8_t *packed, size_t packed_size, void *data, size_t size);
