/* Gives formulas the values of the world. */
#pragma once

#include "formula/formula.h"

extern const FormulaReader world_reader;
