/* The manual's reference page, written from the descriptors. */
#pragma once

#include <muster/catalog.h>

/* As Markdown. */
char *reference_write(const MusterCatalog *catalog);
