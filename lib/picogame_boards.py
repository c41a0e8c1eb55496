"""The facts of each board that CircuitPython knows by an id.

Written by picogame.boards.libraries from the boards' files: edit those.
"""

KNOWN: "dict[str, dict[str, str | int]]" = {
    "adafruit_fruit_jam": {
        "DISPLAY": "dvi",
        "SIZE": "320x240",
        "BUTTONS": "A=BUTTON1 B=BUTTON2 START=BUTTON3",
        "USB": 1,
    },
    "deshipu_ugame_s3": {
        "DISPLAY": "ili9341",
        "SIZE": "320x240",
        "BUTTONS": "UP=BUTTON_UP DOWN=BUTTON_DOWN LEFT=BUTTON_LEFT RIGHT=BUTTON_RIGHT A=BUTTON_O B=BUTTON_X X=BUTTON_Z",  # noqa: E501
    },
    "pajenicko_picopad": {
        "DISPLAY": "st7789",
        "SIZE": "320x240",
        "PINS": "SCK=GP18 MOSI=GP19 DC=GP17 CS=GP21 RST=GP20 BL=GP16",
        "BAUD": 62500000,
        "MADCTL": 96,
        "INVERT": 1,
        "FIRMWARE_BAUD": 60000000,
        "BUTTONS": "UP=SW_UP DOWN=SW_DOWN LEFT=SW_LEFT RIGHT=SW_RIGHT A=SW_A B=SW_B X=SW_X Y=SW_Y",
        "AUDIO": "AUDIO",
    },
    "pimoroni_picosystem": {
        "DISPLAY": "st7789",
        "SIZE": "240x240",
        "PINS": "SCK=GP6 MOSI=GP7 DC=GP9 CS=GP5 RST=GP4 BL=GP12",
        "BAUD": 62500000,
        "MADCTL": 0,
        "INVERT": 1,
        "FIRMWARE_BAUD": 60000000,
        "BUTTONS": "UP=SW_UP DOWN=SW_DOWN LEFT=SW_LEFT RIGHT=SW_RIGHT A=SW_A B=SW_B X=SW_X Y=SW_Y",
        "AUDIO": "AUDIO",
    },
    "pybadge": {
        "DISPLAY": "st7735",
        "SIZE": "160x128",
        "BAUD": 24000000,
        "MADCTL": 160,
        "INVERT": 0,
        "SHIFTPAD": "latch=BUTTON_LATCH clock=BUTTON_CLOCK data=BUTTON_OUT bits=8 msb=0 inv=0 B=0 A=1 START=2 SELECT=3 RIGHT=4 DOWN=5 UP=6 LEFT=7",  # noqa: E501
        "AUDIO": "SPEAKER",
        "AUDIO_ENABLE": "SPEAKER_ENABLE",
    },
    "pygamer": {
        "DISPLAY": "st7735",
        "SIZE": "160x128",
        "BAUD": 24000000,
        "MADCTL": 160,
        "INVERT": 0,
        "STICK": "X=JOYSTICK_X Y=JOYSTICK_Y",
        "SHIFTPAD": "latch=BUTTON_LATCH clock=BUTTON_CLOCK data=BUTTON_OUT bits=4 msb=0 inv=0 B=0 A=1 START=2 SELECT=3",  # noqa: E501
        "AUDIO": "SPEAKER",
        "AUDIO_ENABLE": "SPEAKER_ENABLE",
    },
    "sunton_esp32_2432S028": {
        "DISPLAY": "ili9341",
        "SIZE": "320x240",
        "PINS": "SCK=GP14 MOSI=GP13 DC=GP2 CS=GP15 BL=GP21",
        "BAUD": 40000000,
        "MADCTL": 40,
        "INVERT": 0,
        "BUTTONS": "A=BUTTON",
        "TOUCH": "sck=TOUCH_SCK mosi=TOUCH_MOSI miso=TOUCH_MISO cs=TOUCH_CS irq=TOUCH_INT x=200,3700 y=240,3800 size=320x240",  # noqa: E501
        "AUDIO": "SPEAKER",
    },
    "tinycircuits_thumby": {
        "DISPLAY": "ssd1306",
        "SIZE": "72x40",
        "PINS": "SCK=GP18 MOSI=GP19 DC=GP17 CS=GP16 RST=GP20",
        "BAUD": 10000000,
        "MADCTL": 192,
        "INVERT": 0,
        "BUTTONS": "UP=BUTTON_UP DOWN=BUTTON_DOWN LEFT=BUTTON_LEFT RIGHT=BUTTON_RIGHT A=BUTTON_2 B=BUTTON_1",  # noqa: E501
        "AUDIO": "SPEAKER",
    },
    "tinycircuits_thumby_color": {
        "DISPLAY": "gc9107",
        "SIZE": "128x128",
        "PINS": "SCK=GP18 MOSI=GP19 DC=GP16 CS=GP17 RST=GP4 BL=GP7",
        "BAUD": 75000000,
        "MADCTL": 0,
        "INVERT": 0,
        "BUTTONS": "UP=BUTTON_UP DOWN=BUTTON_DOWN LEFT=BUTTON_LEFT RIGHT=BUTTON_RIGHT A=BUTTON_A B=BUTTON_B X=BUTTON_BUMPER_LEFT Y=BUTTON_BUMPER_RIGHT START=BUTTON_MENU",  # noqa: E501
        "AUDIO": "SPEAKER",
        "AUDIO_ENABLE": "SPEAKER_ENABLE",
    },
    "ugame22": {
        "DISPLAY": "ili9341",
        "SIZE": "320x240",
        "PINS": "SCK=GP2 MOSI=GP3 DC=GP4 CS=GP5 RST=GP1",
        "BAUD": 62500000,
        "MADCTL": 40,
        "INVERT": 0,
        "BUTTONS": "UP=BUTTON_UP DOWN=BUTTON_DOWN LEFT=BUTTON_LEFT RIGHT=BUTTON_RIGHT A=BUTTON_O B=BUTTON_X X=BUTTON_Z",  # noqa: E501
    },
}
