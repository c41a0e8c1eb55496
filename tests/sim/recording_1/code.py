# run.json and printed.txt were made from this game at 95e593d on CPython 3.11, with --record.
import random
import time

import microcontroller
import picogame_input

buttons = picogame_input.Buttons()
microcontroller.nvm[0] = (microcontroller.nvm[0] + 1) % 256
print(microcontroller.nvm[0])
while True:
    for cell in {(x, 9 - x) for x in range(4)}:
        print(cell, buttons.poll(), random.randrange(100), round(time.time() % 10, 2))
        time.sleep(0.1)
    print(*set("abcdef"), hash("eel") % 100)
