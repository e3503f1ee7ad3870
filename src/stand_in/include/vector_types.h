#pragma once

#include <kbench/cuda/qualifiers.h>
#include <kbench/cuda/vectors.h>
