#pragma once
#include <stdbool.h>

bool is_prime(unsigned number);
