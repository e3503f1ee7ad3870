#pragma once

#include <kbench/cuda/narrow.h>
#include <kbench/cuda/qualifiers.h>

KBENCH_NARROW(__half, __half2, half, 10)
using half = __half;
using half2 = __half2;
using __nv_half = __half;
using nv_half = __half;
