#include "host/client.h"

#include "host/intent.h"
#include "match/match.h"
#include "match/rules.h"
#include "registry/registry.h"

static const float SLOWEST = 1.0f / 16;
static const float FASTEST = 64;

struct ClientHalf {
    GHashTable *memories; /* name -> GArray of bytes */
    char *music;
    float speed;
    bool is_mute;
};

/* What the table's functions find behind the MusterClient that they are given. */
typedef struct Turn {
    MusterClient client;
    ClientHalf *half;
    MusterMatch *match;
    const Translation *translation;
    Presentation *presentation;
} Turn;

static Turn *get_turn(MusterClient *client)
{
    return (Turn *)client;
}

static bool add_client(const MusterHost *host, const MusterClientInfo *info)
{
    Registration *registration = registration_from_host(host);
    const MusterClientInfo *copy = registration_copy_info(registration, info, sizeof *copy);

    return copy && registration_add_kind(
                       registration,
                       &(MusterKind){.family = FAMILY_CLIENT, .id = copy->ruleset, .kind = copy});
}

static GArray *get_bytes(ClientHalf *half, const char *name)
{
    GArray *bytes = g_hash_table_lookup(half->memories, name);

    if (!bytes) {
        bytes = g_array_new(FALSE, TRUE, 1);
        g_hash_table_insert(half->memories, g_strdup(name), bytes);
    }
    return bytes;
}

static void *get_memory(MusterClient *client, const char *name, size_t size)
{
    return g_array_set_size(get_bytes(get_turn(client)->half, name), (guint)size)->data;
}

static void send_command(MusterClient *client, const MusterCommand *command)
{
    MusterCommand whole = command_complete(command);

    whole.seat = client->seat;
    if (!get_turn(client)->half->is_mute)
        muster_match_send(get_turn(client)->match, &whole);
}

static void draw(MusterClient *client, const MusterMark *mark)
{
    muster_drawing_add(get_turn(client)->presentation->marks, mark);
}

static void show(MusterClient *client, const MusterHudElement *element)
{
    muster_hud_add(get_turn(client)->presentation->hud, element);
}

static void look_at(MusterClient *client, MusterVec2 place)
{
    get_turn(client)->presentation->has_look = isfinite(place.x + place.y);
    get_turn(client)->presentation->look_at = place;
}

static void play_sound(MusterClient *client, const char *sound)
{
    if (sound && *sound)
        g_ptr_array_add(get_turn(client)->presentation->sounds, g_strdup(sound));
}

static void set_music(MusterClient *client, const char *music)
{
    ClientHalf *half = get_turn(client)->half;

    g_free(half->music);
    half->music = g_strdup(music);
}

static const char *get_setting(MusterClient *client, const char *path)
{
    const MusterSource *source = muster_match_get_content(get_turn(client)->match)->source;

    return muster_value_get_string(muster_value_get(muster_source_get_merged(source), path), "");
}

static const char *translate(MusterClient *client, const char *text)
{
    return translation_get(get_turn(client)->translation, text);
}

static void summarise(MusterClient *client, const char *text)
{
    Presentation *presentation = get_turn(client)->presentation;

    g_free(presentation->summary);
    presentation->summary = g_strdup(text);
}

const MusterClientApi host_client = {
    .size = sizeof(MusterClientApi),
    .add_client = add_client,
    .memory = get_memory,
    .send = send_command,
    .draw = draw,
    .show = show,
    .look_at = look_at,
    .play_sound = play_sound,
    .set_music = set_music,
    .setting = get_setting,
    .translate = translate,
    .summarise = summarise,
};

static void set_speed(MusterClient *client, float speed)
{
    get_turn(client)->half->speed = muster_clamp(speed, SLOWEST, FASTEST);
}

const MusterSeatTable host_seat = {
    .size = sizeof(MusterSeatTable),
    .set_speed = set_speed,
    .intent = host_read_intent,
};

void presentation_free(Presentation *presentation)
{
    muster_drawing_free(presentation->marks);
    muster_hud_free(presentation->hud);
    g_ptr_array_unref(presentation->sounds);
    g_free(presentation->music);
    g_free(presentation->summary);
    g_free(presentation);
}

ClientHalf *client_half_new(GVariant *memories)
{
    ClientHalf *half = g_new0(ClientHalf, 1);

    half->speed = 1;
    half->memories =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (gsize index = 0; memories && index < g_variant_n_children(memories); index++) {
        g_autoptr(GVariant) bytes = NULL;
        g_autofree char *name = NULL;

        g_variant_get_child(memories, index, "{s@ay}", &name, &bytes);
        g_array_append_vals(get_bytes(half, name), g_variant_get_data(bytes),
                            (guint)g_variant_get_size(bytes));
    }
    return half;
}

void client_half_free(ClientHalf *half)
{
    g_hash_table_unref(half->memories);
    g_free(half->music);
    g_free(half);
}

void client_half_mute(ClientHalf *half)
{
    half->is_mute = true;
}

GVariant *client_half_dup_memories(const ClientHalf *half)
{
    GVariantBuilder memories;
    GHashTableIter each;
    void *name = NULL;
    void *value = NULL;

    g_variant_builder_init(&memories, G_VARIANT_TYPE("a{say}"));
    g_hash_table_iter_init(&each, half->memories);
    while (g_hash_table_iter_next(&each, &name, &value)) {
        const GArray *bytes = value;

        g_variant_builder_add(
            &memories, "{s@ay}", name,
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes->data, bytes->len, 1));
    }
    return g_variant_ref_sink(g_variant_builder_end(&memories));
}

static const MusterClientInfo *find_client(const MusterContent *content)
{
    const MusterSystemInfo *ruleset = content->project.ruleset.kind;
    const MusterKind *kind =
        ruleset ? muster_catalog_find_kind(muster_registry_get_catalog(content->registry),
                                           FAMILY_CLIENT, ruleset->id)
                : NULL;

    return kind ? kind->kind : NULL;
}

static void take_turn(Turn *turn, const MusterClientInfo *info, const GArray *inputs)
{
    const MusterContent *content = muster_match_get_content(turn->match);
    MusterContext context = match_looking_context(turn->match);
    MusterClient *client = &turn->client;

    client->size = sizeof *client;
    client->context = &context;
    client->settings = content->project.ruleset.settings;
    client->team = content_seat_team(content, client->seat);

    for (guint index = 0; index < inputs->len && info->input; index++)
        info->input(client, &g_array_index(inputs, MusterInput, index));
    if (info->present)
        info->present(client);
    client->context = NULL;
}

Presentation *client_half_run(ClientHalf *half, MusterMatch *match, const MusterClient *view,
                              const GArray *inputs, const Translation *translation)
{
    const MusterClientInfo *info = find_client(muster_match_get_content(match));
    Presentation *presentation = g_new0(Presentation, 1);

    presentation->marks = muster_drawing_new();
    presentation->hud = muster_hud_new();
    presentation->sounds = g_ptr_array_new_with_free_func(g_free);
    if (info)
        take_turn(&(Turn){*view, half, match, translation, presentation}, info, inputs);

    presentation->music = g_strdup(half->music);
    presentation->speed = info ? half->speed : 1;
    return presentation;
}
