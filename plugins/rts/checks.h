/* Warnings about maps and archetypes that compile, but cannot be played as they are meant to be. */
#pragma once

#include <muster/plugin.h>

bool checks_register(const MusterHost *host);
