"""Crowds, their hits, the test of pixels, and distance fields."""

import gc

import picogame as pg
from kit import RED, Screen, move_away, raises, same, shrink, square
from test_portable_memory import allocated

BOX = 0, 0, 40, 40


def hidden(count, size=4):
    bitmap = square(RED, size)
    return [pg.Sprite(bitmap, visible=False) for _ in range(count)]


def maze(*rows):
    world = pg.Tilemap(square(), len(rows[0]), len(rows))
    world.load(bytes(".#=".index(cell) for row in rows for cell in row))
    return world


def place(sprite):
    return sprite.x, sprite.y


def test_a_member_lives_while_it_is_visible():
    crowd = pg.Crowd(iter(hidden(2)))
    first, second = crowd.spawn(1, 2, 0.5, -1), crowd.spawn(0, 0, life=2)
    same((crowd.spawn(0, 0), crowd.sprites), (None, (first, second)))
    same([crowd.tick(), crowd.tick(), second.visible, place(first)], [2, 1, False, (2, 0)])
    first.visible, first.flash, first.data = False, RED, "kept"
    same([crowd.tick(), place(first)], [0, (2, 0)])
    crowd.spawn(0, 0), crowd.spawn(0, 0)
    same([first.flash, first.data, crowd.vx(first), crowd.tick()], [0, "kept", 0, 2])
    same([pg.Crowd([]).tick(), pg.Crowd(()).spawn(0, 0), crowd.hits(pg.Crowd([]))], [0, None, 0])


def test_gravity_and_steering():
    crowd = pg.Crowd(hidden(3), gravity=0.25)
    one, other = crowd.spawn(0, 0), crowd.spawn(0, 0)
    crowd.steer(one, -0.5, -2)
    for _ in range(4):
        crowd.tick()
    same([one.fx, one.fy, crowd.vx(one), crowd.vy(one), other.fy], [-2, -5.5, -0.5, -1, 2.5])


def test_each_reaction_at_an_edge():
    cases = (pg.BOUNCE, 36, -50), (pg.STOP, 36, 0), (pg.DIE, 40, 50), (pg.WRAP, 36, 50)
    for edge, x, vx in cases:
        crowd, heard = pg.Crowd(hidden(1), BOX, edge=edge), []
        sprite = crowd.spawn(30, 5, 50, 0)
        same(crowd.tick(lambda *event, to=heard: to.append(event)), edge != pg.DIE)
        same([sprite.x, crowd.vx(sprite), heard], [x, vx, [(sprite, pg.HIT_RIGHT)]])


def test_a_member_may_fly_in_from_outside_bounds_that_move():
    crowd = pg.Crowd(hidden(1), BOX, edge=pg.DIE)
    crowd.spawn(-100, 0, 1, 0)
    same(crowd.tick(), 1)
    crowd.set_bounds((-200, 0, -150, 40))
    same(crowd.tick(), 0)


def test_walls_and_platforms_hold_at_any_speed():
    world = maze("...#", "====", "....")
    crowd = pg.Crowd(hidden(3), tilemap=world, platforms=b"\0\0\1", wall=pg.STOP)
    sprites = crowd.spawn(0, 0, 9999, 0), crowd.spawn(0, -50, 0, 9999), crowd.spawn(0, 18, 0, -30)
    crowd.tick()
    same([place(sprite) for sprite in sprites], [(20, 0), (0, 4), (0, -12)])


def test_animation_goes_round_the_run_that_a_frame_is_in():
    sprite = pg.Sprite(pg.Bitmap(bytes(12), 1, 1, frames=6), frame=4, visible=False)
    crowd, shown = pg.Crowd([sprite], frame_ticks=2, frames=3), []
    crowd.spawn(0, 0)
    for _ in range(7):
        shown.append(sprite.frame)
        crowd.tick()
    same(shown, [3, 3, 4, 4, 5, 5, 3])


def test_hits_agree_with_overlaps():
    sprites = [pg.Sprite(square(RED, 1 + i % 5), i * 7 % 11, i * 5 % 7) for i in range(30)]
    few, many = pg.Crowd(sprites[:9]), pg.Crowd(sprites[9:])
    for inset in (0, 1, -3):
        for a, b in (few, many), (many, few), (few, sprites[24]), (many, (3, 3, 9, 9)):
            others, heard = b.sprites if isinstance(b, pg.Crowd) else [b], []
            count = a.hits(b, lambda *pair, to=heard: to.append(pair), inset)
            wanted = [(s, t) for s in a.sprites for t in others if s.overlaps(t, inset)]
            same([count, len(heard), a.hits(b, inset=inset)], [len(wanted)] * 3)
            assert wanted and all(pair in heard for pair in wanted)
        pairs = sum(s.overlaps(t, inset) for s in many.sprites for t in many.sprites if s is not t)
        same(many.hits(many, inset=inset), pairs // 2)


def test_the_killed_hit_nothing_more_even_if_spawned_again_elsewhere():
    shots, rocks = pg.Crowd(hidden(5)), pg.Crowd(hidden(3))
    for _ in range(5):
        shots.spawn(0, 0), rocks.spawn(1, 1)

    def on_hit(shot, rock):
        shot.visible = rock.visible = False
        rocks.spawn(100, 100)
        rocks.hits(shot), shots.tick()

    same([shots.hits(rocks, on_hit), shots.tick(), rocks.tick()], [3, 2, 3])


def test_a_callback_that_fails_leaves_the_crowd_usable():
    crowd = pg.Crowd([pg.Sprite(square()) for _ in range(3)])
    raises(ZeroDivisionError, crowd.hits, crowd, lambda a, b: 1 // 0)
    raises(ZeroDivisionError, crowd.hits, (0, 0), lambda a, b: 1 // 0)
    raises(RuntimeError, crowd.hits, crowd, lambda a, b: crowd.hits(crowd))
    same(crowd.hits(crowd), 3)


def test_tables_may_move_and_the_list_may_change():
    solid, sprites, kept = bytearray(b"\0\1"), hidden(3), []
    crowd = pg.Crowd(sprites, tilemap=maze(".#"), solid=solid, wall=pg.DIE)
    sprites.clear()
    for _ in range(3):
        crowd.spawn(0, 0, 30, 0)

    def on_hit(sprite, sides):
        kept.append(shrink(solid, 0) if kept else move_away(solid))

    same([crowd.tick(on_hit), len(kept)], [1, 2])


def test_members_are_repainted():
    crowd = pg.Crowd(hidden(6), BOX, gravity=0.3)
    screen = Screen(*crowd.sprites)
    for frame in range(30):
        crowd.spawn(frame, 3, 2.5, -1, 5)
        crowd.tick()
        screen.check_fresh()


def test_pixels_collide_as_they_are_drawn():
    data = bytearray((0b11000000, 0))
    corner = pg.Bitmap(data, 4, 2, format=pg.MONO, transparent=0)
    a, b = pg.Sprite(corner), pg.Sprite(corner, 2, 0)
    same([a.overlaps(b), pg.collide_pixels(a, b)], [True, False])
    a.flip_x, a.dither, b.shadow = True, 16, True
    a.alpha = b.alpha = 0
    assert pg.collide_pixels(a, b) and pg.collide_pixels(b, a)
    b.visible = False
    assert not pg.collide_pixels(a, b)
    shrink(data, 0)
    raises(ValueError, pg.collide_pixels, a, b)


def test_a_chaser_walks_round_walls_to_the_target():
    world = maze("..#..", "..#..", ".....")
    field, chaser = pg.Field(world, 8, 8), pg.Sprite(square(), 8, 0)
    target = pg.Sprite(square(), 29, 3)
    same([field.distance(chaser), field.chase(chaser, 1), place(chaser)], [None, None, (8, 0)])
    field.aim(target)
    same(
        [field.distance(chaser), field.chase(chaser, 0), place(chaser)], [7, pg.HIT_BOTTOM, (8, 0)]
    )
    assert not field.sees(chaser, target) and field.sees(chaser, (3, 20))
    steps = 0
    while field.chase(chaser, 1.5):
        steps += 1
    same(place(chaser), place(target))
    assert 30 < steps < 40, steps


def test_a_target_with_its_head_in_front_of_a_wall_is_seen_and_reached():
    field, chaser = pg.Field(maze("####", "...."), 8, 8), pg.Sprite(square(), 0, 8)
    hero = pg.Sprite(square(), 24, 2)
    field.aim(hero)
    same([field.distance(chaser), field.sees(chaser, hero)], [3, True])
    for _ in range(40):
        field.chase(chaser, 1)
    same([place(chaser), field.distance(chaser)], [(24, 8), 0])


def test_a_body_needs_room_and_a_corner_is_no_way():
    world = maze("..#..", ".....", "..#..")
    for size, distance in (8, 4), (9, None):
        field = pg.Field(world, size, size)
        field.aim((36, 12))
        same(field.distance((4, 12)), distance)
    solid = bytearray(b"\0\1")
    field = pg.Field(maze(".#", "#."), 2, 2, solid)
    for wall, distance in (1, None), (0, 2):
        solid[1] = wall
        field.aim((12, 12))
        same([field.distance((4, 4)), field.sees((4, 4), (12, 12))], [distance, not wall])


def test_bad_arguments_change_nothing():
    world, sprites = maze(".."), hidden(1)
    for error, options in (
        (ValueError, {"edge": 4}),
        (ValueError, {"wall": pg.WRAP}),
        (ValueError, {"bounds": (9, 0, 3, 5)}),
        (ValueError, {"frame_ticks": -1}),
        (TypeError, {"bounds": 5}),
        (TypeError, {"tilemap": sprites[0]}),
        (TypeError, {"solid": [1]}),
    ):
        message = str(raises(error, pg.Crowd, sprites, **options))
        assert message.split()[0] in options or "buffer" in message
    raises(TypeError, pg.Crowd, 5)
    raises(TypeError, pg.Crowd, [world])
    crowd = pg.Crowd(sprites)
    raises(ValueError, crowd.spawn, 0, 0, life=-1)
    sprite = crowd.spawn(0, 0, 1, 1)
    raises(ValueError, crowd.steer, pg.Sprite(square()), 0, 0)
    raises(ValueError, crowd.vx, pg.Sprite(square()))
    raises(ValueError, crowd.set_bounds, (0, 0))
    raises(TypeError, crowd.tick, 5)
    raises(TypeError, crowd.hits, sprites)
    raises(ValueError, pg.Field, world, 17, 1)
    raises(ValueError, pg.Field, pg.Tilemap(square(), 255, 255), 1, 1)
    raises(TypeError, pg.Field, world, 1, 1, 5)
    field = pg.Field(world, 1, 1)
    field.aim((9, 0))
    assert "target" in str(raises(TypeError, field.aim, None))
    raises(ValueError, field.chase, sprite, -1)
    same([place(sprite), field.distance(sprite)], [(0, 0), 1])


def test_a_frame_allocates_nothing():
    world = maze("....", ".#..", "....", "....")
    balls = pg.Crowd(hidden(20), BOX, tilemap=world, gravity=0.5, frame_ticks=2)
    shots, field = pg.Crowd(hidden(8), BOX, edge=pg.WRAP), pg.Field(world, 4, 4)
    hero, events = pg.Sprite(square()), [0]

    def on_hit(sprite, other):
        events[0] = events[0] + 1 & 127

    def play():
        for i in range(50):
            balls.spawn(i % 30, 0, 1.5, -2, life=30)
            shots.spawn(0, i, 3, 1)
            balls.tick(on_hit)
            shots.tick()
            shots.hits(balls, on_hit)
            balls.hits(balls, on_hit)
            balls.hits(hero, on_hit, inset=1)
            field.aim(hero)
            for ball in balls.sprites:
                if ball.visible and field.sees(ball, hero) and field.distance(ball):
                    field.chase(ball, 0.5)
                    pg.collide_pixels(ball, hero)
            for shot in shots.sprites:
                shots.steer(shot, -shots.vx(shot), shots.vy(shot))

    play()
    gc.collect()
    before = allocated()
    play()
    assert allocated() - before <= (0 if hasattr(gc, "mem_alloc") else 20)
