/* Whether the rules allow a command, and if not, which of them it breaks. */
#pragma once

typedef enum Verdict {
    VERDICT_ALLOWED,
    VERDICT_DEFENDING,
    VERDICT_NOT_OFFERED,
    VERDICT_SOLID_GROUND,
    VERDICT_ON_NODE,
    VERDICT_ON_STRUCTURE,
    VERDICT_NO_NODE,
    VERDICT_TOO_NEAR,
    VERDICT_TOO_FAR,
    VERDICT_TOO_DEAR,
    VERDICT_RISING,
    VERDICT_QUEUE_FULL,
    VERDICT_WRONG_TARGET,
    VERDICT_NOBODY,
} Verdict;

/* In English, for the client to translate. */
const char *verdict_text(Verdict verdict);
