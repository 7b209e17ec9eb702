/* The client half: what a person sees of the rules, and how they give commands. */
#pragma once

#include <muster/plugin.h>

bool client_register(const MusterHost *host);
