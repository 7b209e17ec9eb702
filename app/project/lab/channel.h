/* The messages between the lab and one of its workers, over a socket. The lab sends a setup, which
 * the worker answers with its error or nothing, and then jobs, each answered with a run. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* The project's path, the documents, the map, the last tick and the grid. */
#define LAB_SETUP_FORMAT "(^ayssuuuu)"
#define LAB_SETUP_TYPE G_VARIANT_TYPE("(ayssuuuu)")
#define LAB_READY_TYPE G_VARIANT_TYPE("ms")

/* The settings as JSON, and the seed. */
#define LAB_JOB_TYPE G_VARIANT_TYPE("(st)")

/* Takes over the socket. */
GIOStream *lab_channel_new(int socket, GError **error);

/* Both fail once the other end has gone. A floating message is consumed. */
bool lab_channel_send(GIOStream *channel, GVariant *message, GCancellable *cancellable);
GVariant *lab_channel_receive(GIOStream *channel, const GVariantType *type,
                              GCancellable *cancellable);
