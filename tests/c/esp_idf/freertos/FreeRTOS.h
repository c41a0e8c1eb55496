// What the ESP32's bus uses of ESP-IDF's header of this name.
#ifndef TESTS_FREERTOS_H
#define TESTS_FREERTOS_H

#include <stdint.h>

#define portMAX_DELAY UINT32_MAX

#endif
