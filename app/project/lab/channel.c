#include "project/lab/channel.h"

#include <stdint.h>

GIOStream *lab_channel_new(int socket, GError **error)
{
    g_autoptr(GSocket) wrapped = g_socket_new_from_fd(socket, error);
    return wrapped ? G_IO_STREAM(g_socket_connection_factory_create_connection(wrapped)) : NULL;
}

bool lab_channel_send(GIOStream *channel, GVariant *message, GCancellable *cancellable)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(message);
    GOutputStream *output = g_io_stream_get_output_stream(channel);
    uint32_t size = (uint32_t)g_variant_get_size(held);

    return g_output_stream_write_all(output, &size, sizeof size, NULL, cancellable, NULL) &&
           g_output_stream_write_all(output, g_variant_get_data(held), size, NULL, cancellable,
                                     NULL);
}

static bool read_exactly(GIOStream *channel, void *buffer, size_t size, GCancellable *cancellable)
{
    size_t count = 0;

    return size == 0 || (g_input_stream_read_all(g_io_stream_get_input_stream(channel), buffer,
                                                 size, &count, cancellable, NULL) &&
                         count == size);
}

GVariant *lab_channel_receive(GIOStream *channel, const GVariantType *type,
                              GCancellable *cancellable)
{
    uint32_t size = 0;
    if (!read_exactly(channel, &size, sizeof size, cancellable))
        return NULL;

    g_autofree void *data = g_malloc(size);
    if (!read_exactly(channel, data, size, cancellable))
        return NULL;

    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), size);
    return g_variant_ref_sink(g_variant_new_from_bytes(type, bytes, FALSE));
}
