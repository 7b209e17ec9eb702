#include "steering/kernel.h"

const Kernel *kernel_choose(void)
{
    const Kernel *chosen = &kernel_scalar;

#ifdef __x86_64__
    const char *cap = g_getenv("MUSTER_ISA");
    const struct {
        const Kernel *kernel;
        bool is_supported;
    } wider[] = {
        {&kernel_sse2, true},
        {&kernel_avx2, __builtin_cpu_supports("avx2")},
        {&kernel_avx512, __builtin_cpu_supports("avx512f")},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(wider); i++) {
        if (!wider[i].is_supported || g_strcmp0(chosen->name, cap) == 0)
            break;
        chosen = wider[i].kernel;
    }
#endif
    return chosen;
}
