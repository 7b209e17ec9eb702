/* A package, NAME.mustergame, is a whole project in one SQLite file: see schemas/package.sql. */
#pragma once

#include <muster/source.h>

MUSTER_BEGIN_DECLS

#define MUSTER_PACKAGE_SUFFIX ".mustergame"
#define MUSTER_PACKAGE_APPLICATION_ID 0x4d757347
#define MUSTER_PACKAGE_VERSION 1

/* The project's own plugins are the files FOLDER/ID.so, in a package as in a project's folder. */
#define MUSTER_BUILT_PLUGIN_FOLDER ".muster/plugins"

/* A drawing is baked finer than its own size, by the factor in this text chunk of the PNG file. */
#define MUSTER_BAKED_FACTOR_KEY "tEXt::Magnification"

typedef enum MusterPackageImages {
    MUSTER_PACKAGE_ORIGINAL_IMAGES,
    MUSTER_PACKAGE_BAKED_IMAGES, /* every image reads as a PNG file, whatever its name */
} MusterPackageImages;

/* Reads the package into memory. It writes nothing and loads none of the package's plugins. */
MusterSource *muster_source_load_package(const MusterCatalog *catalog, const char *file,
                                         MusterPackageImages images, GError **error);

MUSTER_END_DECLS
