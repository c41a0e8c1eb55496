"""The rules of the game. A ball keeps its direction, [dx, dy], in `sprite.data`."""

import math
import random

import ball_png
import gifts_png
import paddle_png
import picogame as pg
import picogame_input
import picogame_pool
import picogame_sfx
import picogame_synth
import wide_paddle_png
from picogame_math import clamp
from wall import LEFT, RIGHT, STEEL, TOP, Wall

PADDLE_Y, BOTTOM = 226, 246
PADDLE_SPEED = 8
RADIUS = 4
TOP_SPEED = 9  # less than a brick's height, so that a ball cannot jump over one
WIDE, TRIPLE, SLOW, LIFE, FIRE = range(5)  # frames of gifts.png
GIFTS = (WIDE, WIDE, TRIPLE, TRIPLE, TRIPLE, FIRE, FIRE, SLOW, LIFE)
MAX_LIVES = 5
FLAME = pg.rgb565(248, 204, 64)

NARROW_PADDLE, WIDE_PADDLE = paddle_png.bitmap(pg), wide_paddle_png.bitmap(pg)
SPARK_COLORS = (
    pg.rgb565(232, 64, 72),
    pg.rgb565(240, 144, 48),
    pg.rgb565(248, 204, 64),
    pg.rgb565(88, 184, 80),
    pg.rgb565(48, 156, 200),
    pg.rgb565(200, 80, 168),
    pg.rgb565(184, 192, 208),
    pg.rgb565(248, 248, 240),
)
# Each brick of a rally rings one note higher.
CHIMES = [picogame_synth.note(midi, decay=0.14) for midi in (69, 72, 74, 76, 79, 81, 84, 88)]


class Court:
    def __init__(self, scene: pg.Scene, sounds: picogame_sfx.Kit) -> None:
        self.sounds = sounds
        self.wall = Wall(scene)
        self.sparks = scene.add(pg.Particles(64, size=2, gravity=0.25))
        self.gift = scene.add(pg.Sprite(gifts_png.bitmap(pg), visible=False))
        self.paddle = scene.add(pg.Sprite(NARROW_PADDLE, (LEFT + RIGHT) // 2, PADDLE_Y))
        self.gift.anchor = self.paddle.anchor = 0.5, 0
        self.balls = picogame_pool.Pool(scene, ball_png.bitmap(pg), 3, anchor=(0.5, 0.5))
        self.score = self.lives = self.rally = 0
        self.fire_frames = 0  # while any are left, balls burn through all but steel
        self.level = 1
        self.speed = 0.0
        self.serving = False

    def start(self) -> None:
        self.score, self.level, self.lives = 0, 1, 3
        self.wall.build(self.level)
        self.prepare_serve()
        self.sounds.powerup()

    def prepare_serve(self) -> None:
        self.balls.free_all()
        self.gift.visible = False
        self.paddle.bitmap = NARROW_PADDLE
        self.fire_frames = 0
        self.speed = self.serve_speed()
        self.serving = self.lives > 0

    def serve_speed(self) -> float:
        return min(4.5 + self.level / 2, TOP_SPEED)

    def play(self, buttons: picogame_input.Buttons) -> None:
        across = buttons.is_pressed(buttons.RIGHT) - buttons.is_pressed(buttons.LEFT)
        half = self.paddle.bitmap.width // 2
        self.paddle.x = clamp(self.paddle.x + across * PADDLE_SPEED, LEFT + half, RIGHT - half)
        self.fire_frames = max(self.fire_frames - 1, 0)
        for ball in self.balls.items:
            ball.tint = FLAME if self.fire_frames else 0
        if self.serving:
            if not self.balls.count():
                self.balls.spawn()
            ball = self.balls.items[0]
            ball.move(self.paddle.x + 6, PADDLE_Y - RADIUS)
            if buttons.just_pressed(buttons.A):
                self.serving = False
                self.return_ball(ball)
            return
        for ball in self.balls.items:
            if ball.visible:
                self.move_ball(ball)
        if self.gift.visible:
            self.move_gift()
        if not self.wall.remaining:
            self.level += 1
            self.wall.build(self.level)
            self.prepare_serve()
            self.sounds.powerup()
        elif not self.balls.count():
            self.lives -= 1
            self.prepare_serve()
            self.sounds.explosion()

    def move_ball(self, ball: pg.Sprite) -> None:
        """Try the step across, then the step up or down; a blocked one reverses instead."""
        dx, dy = ball.data
        x, y = ball.fx + dx * self.speed, ball.fy + dy * self.speed
        ahead = int(x) + (RADIUS if dx > 0 else -RADIUS)
        if not LEFT <= ahead < RIGHT or self.hits(ahead, ball.y, 0, 2):
            ball.data[0] = -dx
        else:
            ball.fx = x
        ahead = int(y) + (RADIUS if dy > 0 else -RADIUS)
        if ahead < TOP or self.hits(ball.x, ahead, 2, 0):
            ball.data[1] = -dy
        else:
            ball.fy = y
        if self.fire_frames:
            self.sparks.emit(ball.x, ball.y, 1, speed=1, life=6, color=FLAME)
        if dy > 0 and ball.overlaps(self.paddle):
            self.return_ball(ball)
        elif y > BOTTOM:
            self.balls.free(ball)

    def return_ball(self, ball: pg.Sprite) -> None:
        """The nearer to an end of the paddle, the flatter the ball flies off."""
        aim(ball, clamp((ball.fx - self.paddle.x) * 2.2 / self.paddle.bitmap.width, -1.1, 1.1))
        self.speed = min(self.speed + 0.06, TOP_SPEED)
        self.rally = 0
        self.sounds.hit()

    def hits(self, x: int, y: int, half_w: int, half_h: int) -> bool:
        """Strike a brick at either end of the ball's leading edge, whose middle is x, y.

        Returns whether the ball bounces.
        """
        brick = self.wall.strike(x - half_w, y - half_h) or self.wall.strike(x + half_w, y + half_h)
        if not brick:
            return False
        self.sparks.emit(x, y, 12, speed=3, life=12, color=SPARK_COLORS[brick - 1])
        self.sounds.synth.sfx(CHIMES[self.rally], priority=20)
        self.rally = min(self.rally + 1, len(CHIMES) - 1)
        self.score += 10 * self.rally
        if not self.gift.visible and random.randrange(3) == 0:
            self.gift.frame = random.choice(GIFTS)
            self.gift.move(clamp(x, LEFT + 12, RIGHT - 12), y)
            self.gift.visible = True
        return brick == STEEL or not self.fire_frames

    def move_gift(self) -> None:
        gift = self.gift
        gift.y += 2
        gift.visible = gift.y < BOTTOM
        if not gift.overlaps(self.paddle):
            return
        gift.visible = False
        self.sounds.coin()
        if gift.frame == WIDE:
            self.paddle.bitmap = WIDE_PADDLE
        elif gift.frame == SLOW:
            self.speed = self.serve_speed() - 1
        elif gift.frame == FIRE:
            self.fire_frames = 240
        elif gift.frame == LIFE:
            self.lives = min(self.lives + 1, MAX_LIVES)
        else:
            for angle in -0.5, 0.5:
                ball = self.balls.spawn()
                if ball:
                    ball.move(self.paddle.x, PADDLE_Y - RADIUS)
                    aim(ball, angle)


def aim(ball: pg.Sprite, angle: float) -> None:
    """Send a ball upwards, `angle` radians to the right of straight up."""
    ball.data = [math.sin(angle), -math.cos(angle)]
