"""z, y_sort, groups and clear."""

import gc

import picogame as pg
from kit import BLUE, GREEN, RED, WHITE, Screen, raises, same, square


def sprite(color, x=10, y=10, size=8):
    return pg.Sprite(square(color, size), x, y)


def test_a_higher_z_is_in_front_and_equal_z_keeps_the_order_of_adding():
    screen = Screen()
    add = screen.scene.add
    top, middle, last = add(sprite(RED), z=32767), add(sprite(GREEN)), add(sprite(BLUE))
    add(sprite(WHITE), z=-32768)
    same(screen.show().pixel(12, 12), RED)
    screen.scene.remove(top)
    same(screen.show().pixel(12, 12), BLUE)
    screen.scene.set_z(middle, 1)
    same(screen.show().pixel(12, 12), GREEN)
    screen.scene.set_z(middle, 0)
    same(screen.show().pixel(12, 12), BLUE)
    screen.scene.set_z(last, -1)
    same(screen.show().pixel(12, 12), GREEN)


def test_a_new_z_repaints_only_the_overlap_with_the_layers_that_it_passes():
    low, high, apart = sprite(RED), sprite(GREEN, 15, 14), sprite(BLUE, 40, 30)
    scene = Screen(low, high, apart).show().scene
    scene.set_z(apart, -5)
    same(scene.refresh(), None)
    scene.set_z(low, 1)
    same(scene.refresh(), [15, 14, 18, 18])
    scene.set_z(low, 3)
    scene.set_z(high, 2)
    same(scene.refresh(), None)


def test_sorted_sprites_pass_each_other_by_their_bottom_edges():
    screen = Screen()
    screen.scene.add(sprite(GREEN, 8, 4, 20), y_sort=True)
    hero = screen.scene.add(sprite(RED), y_sort=True)
    for y, color in ((15, GREEN), (16, RED), (17, RED), (15, GREEN)):
        hero.y = y
        same(screen.show().pixel(12, 20), color)


def test_a_flat_tilemap_passes_a_sprite_where_its_own_pixels_stay():
    screen = Screen()
    screen.scene.add(sprite(RED, 12, 20), y_sort=True)
    wall = screen.scene.add(pg.Tilemap(square(GREEN), 4, 3), y_sort=True)
    for y, color in ((3, RED), (2, RED), (5, GREEN), (3, RED)):
        wall.move(0, y)
        same(screen.show().pixel(14, 22), color)


def test_a_bottom_edge_counts_even_off_the_screen():
    screen = Screen(bottom=4)
    screen.scene.add(sprite(RED, 10, 40, 20), y_sort=True)
    screen.scene.add(sprite(GREEN, 10, 39, 20), y_sort=True)
    same(screen.show().pixel(12, 42), RED)


def test_late_sprites_sort_between_the_floor_and_the_hud():
    screen = Screen(sprite(WHITE, 0, 0, 40))
    add = screen.scene.add
    add(sprite(RED, 500, 500), y_sort=True)
    add(sprite(BLUE, 10, 10, 2), fixed=True)
    add(sprite(GREEN), y_sort=True)
    same((screen.show().pixel(10, 10), screen.pixel(15, 15)), (BLUE, GREEN))


def test_a_group_moves_and_hides_its_layers():
    screen, group = Screen(), pg.Group()
    same((group.x, group.y, group.visible), (0, 0, True))
    dot = screen.scene.add(sprite(RED, -20, 0), group=group)
    screen.scene.add(pg.Canvas(4, 4), group=group, fixed=True).clear(GREEN)
    screen.scene.add(sprite(BLUE, 50, 30))
    same(screen.show().count(RED), 0)
    group.move(30, 5)
    group.y += 1
    same((screen.show().pixel(10, 6), screen.pixel(30, 6), screen.pixel(0, 0)), (RED, GREEN, 0))
    same((dot.x, group.x, group.y), (-20, 30, 6))
    group.visible = False
    same((screen.show().count(RED), screen.count(GREEN), screen.count(BLUE)), (0, 0, 64))
    group.visible = True
    same(screen.show().count(RED), 64)
    same(screen.scene.refresh(), None)


def test_a_callback_draws_in_the_coordinates_of_its_group():
    screen, group, colors = Screen(), pg.Group(), [RED]

    def paint(view, x, y, width, height):
        view.fill_rect(-8 - x, -8 - y, 2, 2, colors[0])

    layer = screen.scene.add(pg.StripDraw(paint, -8, -8, 6, 6, always_dirty=False), group=group)
    group.move(20, 20)
    same(screen.show().pixel(12, 12), RED)
    colors[0] = BLUE
    layer.invalidate(0, 0, 2, 2)
    same(screen.show().pixel(12, 12), BLUE)


def test_the_scene_keeps_a_group_alive():
    screen, group = Screen(), pg.Group()
    screen.scene.add(sprite(RED, 0, 0), group=group)
    group.move(20, 20)
    del group
    gc.collect()
    for other in [pg.Group() for _ in range(50)]:
        other.move(5, 5)
    same(screen.show().pixel(20, 20), RED)


def test_removing_a_group_and_clearing():
    hud, level = sprite(BLUE, 40), pg.Group()
    screen = Screen(hud)
    screen.scene.remove(level)
    for x in (0, 10, 20):
        screen.scene.add(sprite(RED, x), z=-1, group=level)
    screen.show().scene.remove(level)
    same((screen.show().count(RED), screen.count(BLUE)), (0, 64))
    screen.scene.clear()
    raises(ValueError, screen.scene.remove, hud)
    screen.scene.add(sprite(GREEN))
    same((screen.show().count(BLUE), screen.count(GREEN)), (0, 64))


def test_many_layers_are_found_in_any_order():
    art = square(RED, 1)
    dots = [pg.Sprite(art, i % 60, i // 60) for i in range(120)]
    screen = Screen(*dots).show()
    for i in range(119, -1, -1):
        screen.scene.set_z(dots[i], i % 7)
        if i % 3:
            screen.scene.remove(dots[i])
            raises(ValueError, screen.scene.remove, dots[i])
        if i % 3 == 1:
            screen.scene.add(dots[i])
    screen.show()
    same([screen.pixel(dot.x, dot.y) for dot in dots], [RED, RED, 0] * 40)


def test_bad_arguments_change_nothing():
    dot, other = sprite(RED), sprite(GREEN)
    scene = Screen(dot).show().scene
    raises(ValueError, scene.add, other, z=32768)
    raises(TypeError, scene.add, other, z="1")
    raises(TypeError, scene.add, other, True)
    raises(TypeError, scene.add, other, group=dot)
    raises(ValueError, scene.add, pg.Group())
    raises(ValueError, scene.set_z, other, 1)
    raises(ValueError, scene.set_z, dot, -32769)
    raises(ValueError, scene.set_z, None, 1)
    raises(TypeError, pg.Group().move, "1", 1)
    same(scene.refresh(), None)


def test_a_callback_may_not_change_the_order():
    group, dot, errors = pg.Group(), sprite(RED), []
    screen = Screen(dot)
    scene = screen.scene

    def meddle(*_):
        for call in (scene.clear, lambda: scene.remove(group), lambda: scene.set_z(dot, 1)):
            errors.append(raises(RuntimeError, call))

    scene.add(pg.StripDraw(meddle, 0, 0, 1, 1))
    same((screen.show().count(RED), len(errors)), (64, 3))
