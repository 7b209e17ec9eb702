#include "kernel/kernel.h"

#include <glib.h>

#define KERNEL_OF(width)                                                                           \
    {                                                                                              \
        G_STRINGIFY(width), &point_loops_##width, &neighbour_loops_##width, &motion_loops_##width, \
            &field_loops_##width                                                                   \
    }

const Kernel kernel_scalar = KERNEL_OF(scalar);

const Kernel *kernel_choose(void)
{
    const Kernel *chosen = &kernel_scalar;

#ifdef __x86_64__
    static const Kernel wider[] = {KERNEL_OF(sse2), KERNEL_OF(avx2), KERNEL_OF(avx512)};
    const bool is_supported[] = {true, __builtin_cpu_supports("avx2"),
                                 __builtin_cpu_supports("avx512f")};
    const char *cap = g_getenv("MUSTER_ISA");

    for (size_t i = 0; i < G_N_ELEMENTS(wider); i++) {
        if (!is_supported[i] || g_strcmp0(chosen->name, cap) == 0)
            break;
        chosen = &wider[i];
    }
#endif
    return chosen;
}
