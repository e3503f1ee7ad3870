#pragma once

#include <kbench/cuda/device_only.h>
