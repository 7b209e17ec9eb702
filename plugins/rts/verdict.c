#include "verdict.h"

#include <muster/plugin.h>

const char *verdict_text(Verdict verdict)
{
    static const char *const texts[] = {
        [VERDICT_ALLOWED] = "",
        [VERDICT_DEFENDING] = MUSTER_TEXT("No orders can be given during a wave"),
        [VERDICT_NOT_OFFERED] = MUSTER_TEXT("None of your structures offers that"),
        [VERDICT_SOLID_GROUND] = MUSTER_TEXT("The ground is blocked"),
        [VERDICT_ON_NODE] = MUSTER_TEXT("A resource node is in the way"),
        [VERDICT_ON_STRUCTURE] = MUSTER_TEXT("Another structure is in the way"),
        [VERDICT_NO_NODE] = MUSTER_TEXT("No node of its resource is in reach"),
        [VERDICT_TOO_NEAR] = MUSTER_TEXT("Too near another of its kind"),
        [VERDICT_TOO_FAR] = MUSTER_TEXT("Too far from your other structures"),
        [VERDICT_TOO_DEAR] = MUSTER_TEXT("Not enough resources"),
        [VERDICT_RISING] = MUSTER_TEXT("It is still being built"),
        [VERDICT_QUEUE_FULL] = MUSTER_TEXT("The queue is full"),
        [VERDICT_WRONG_TARGET] = MUSTER_TEXT("That cannot be done to this target"),
        [VERDICT_NOBODY] = MUSTER_TEXT("None of these units can do that"),
    };

    return texts[verdict];
}
