#pragma once

#include <muster/plugin/logic.h>

extern const MusterLogicTable host_logic;
