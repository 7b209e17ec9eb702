/* Lists of the world whose values start with a key of 32-bit words, and are kept in its order. */
#pragma once

#include "world/column.h"

/* The index of the first value whose first `size` bytes are not before the key's. */
size_t sorted_search(const Store *store, const void *key, size_t size);

/* The value that starts with these bytes, or NULL. */
void *sorted_find(const Store *store, const void *key, size_t size);

/* The same, but it is added if it is missing, with zeros after the key. The values may move. */
void *sorted_ensure(Store *store, const void *key, size_t size);

/* Adds values that are missing and in order, at the cost of moving the list once. */
void sorted_merge(Store *store, const void *values, size_t count, size_t key_size);

void sorted_remove(Store *store, const void *value);
