// What the ESP32's bus uses of ESP-IDF's header of this name. esp_idf.c stands in for the driver.
#ifndef TESTS_DRIVER_GPIO_H
#define TESTS_DRIVER_GPIO_H

#include <stdint.h>

typedef int esp_err_t;
enum { ESP_FAIL = -1, ESP_OK, ESP_ERR_NO_MEM = 0x101, ESP_ERR_INVALID_ARG, ESP_ERR_INVALID_STATE };

typedef int gpio_num_t;
enum { GPIO_NUM_NC = -1 };

esp_err_t gpio_set_level(gpio_num_t pin, uint32_t level);

#endif
