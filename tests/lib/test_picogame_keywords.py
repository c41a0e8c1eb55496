"""The original's programs may pass any argument by keyword. Ours may follow theirs."""

import inspect
from functools import reduce

CALLS = """
arena.Arena(pixels) .alloc(nbytes, align=1) .canvas(w, h, transparent=None) .release(m)
bitfont.render_text(pg, text, fg=None, outline=None, mid=None, bg=None)
debug.Watch(scene, clock=None, every=30, x=2, y=2)
font.compose_into(font, text, buf, w, chars)
font.ExtraFont.get_glyph(code_point)
fx.Flash(sprite) .hit(color, frames=2)
fx.Camera.apply(shake=None)
i2cpad.I2CPad(recipe, i2c=None, address=None) .led(n, on)
i2cpad.attach(spec, i2c=None)
i2cpad.find_pads(preset='qwstpad', i2c=None)
i2cpad.parse_recipe(text)
input.Buttons.attach(source)
input.Buttons.detach(source)
input.Timer.feed(condition)
iso.IsoView(ox, oy, tw, th) .to_screen(gx, gy, h=0) .screen_to_grid(sx, sy) .depth(gx, gy, h=0)
    .cube_faces(gx, gy, h) .emit_blocks(cells, tv, tc)
launcher.App(root, entry, title, icon=None, author='', category='', players=1, desc='')
launcher.load_bmp(path)
launcher.run(apps=None, roots=('demos', 'games', 'apps'), title='picogame')
launcher.scan(roots=('demos', 'games', 'apps'))
mode7.Camera(fov=0.66) .draw(canvas, texture, x, y, angle, horizon, height, y_off=0)
music.Player(synth_host, bank, level=1.0) .play(pattern=0, level=None)
ray.Raycaster(world, wall_colors, sky, floor, fov=0.66, stride=2) .cast(px, py, ang, sw, sh)
    .draw(view, vx, vy, vw, vh) .attach(stripdraw) .solid(x, y) .set_cell(x, y, v)
    .project_sprite(sx, sy, margin=0.2)
road.Road(pg, width, height, horizon, colors, *, half_width=0.47, hw_min=6.0, depth=600.0,
    curves=((16384, 90.0), (4096, 30.0)), world_step=6, curve_step=2, hill_amp=0, edge_frac=0.12,
    dash_frac=0.07, dash_min_hw=7.0, band=20.0, dash_band=14.0) .tick(dist, lateral_px=0)
    .draw(view, vy) .set_grade(grade) .curve_at(dist) .row_of(z) .half_of(row) .edges_of(row)
scene.Game(pg, src, display=None, strip_h=None, font=None, lazy=False) .load(name=None, at=None)
scene.load(pg, scene, display=None, strip_h=None, font=None, bank=None, bufs=None)
scene.load_json(pg, path, display=None, strip_h=None, font=None, bank=None, release=True)
scene.read_pal8(path)
baked.Baked.swap_tiles(a, b)
baked.Baked.set_tile_prop(tile, prop, on=True)
scenebake.bake(scene, base=None)
scenebake.bake_bank(assets, sounds=None, base=None)
scenebake.bake_level(level, size, assets=None)
scenebake.encode_pal8(data, fw, fh, frames, palette, transparent)
scenebake.head(path, want=('name', 'icon'))
script.Director(pg, scene, buttons, font, box=None, nlines=3, fg=65535, bg=0) .on(name, genfunc)
    .start(script) .text(lines) .ask(lines) .wait(frames) .fade_out(speed=2.0) .fade_in(speed=2.0)
    .goto(level, at=None) .retarget(scene) .set(name)
seq.Seq(gen=None) .start(gen)
seq.Script(play, loop=False) .hold(mask, frames) .rest(frames) .tap(mask, frames=2, gap=3, base=0)
shapes.masks(mask_list, color)
shapes.tileset_colors(w, h, colors, gap=0)
shiftpad.ShiftPad(recipe)
shiftpad.attach(spec)
story.Story(director, game=None, module=None) .enter(view, x, y) .effects(view)
synth.Synth.music(midi_track)
tiltpad.TiltPad(recipe, i2c, addr=None)
tiltpad.attach(spec, i2c=None)
ui.centred(text, chars)
ui.text_width(font, text)
ui.GridCursor(cols, rows, tx=0, ty=0, wrap=False, delay=15, interval=4)
ui.SceneMenu.set_items(items, sel=0)
usbkbd.UsbKbd(dev=None, iface=None, ep=None, keys=None, timeout_ms=None)
usbpad.UsbPad(dev=None, vid=None, pid=None, ep=129, report_len=8, buttons=None,
    axes=((0, 4, 8), (1, 1, 2)), timeout_ms=None)
xip.views(path)
xip.one(path, offset=0, size=None)
xip.rows(path, row_bytes, nrows, offset=0, max_ram=None)
xip.rows_buf(pieces, row_bytes, top, n)
xip.bitmaps(pg, path, width, height, pal, stride=None, frames=1, transparent=None, fmt=None,
    offset=0, max_ram=None)
xip.sheet(pg, path, w, h, frames, pal, transparent=None, offset=0, max_ram=None)
"""


def parameters(function):
    found = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in found if each.name != "self"]
    return str(inspect.Signature(bare))[1:-1] + ","


def test_names_order_and_defaults(rig):
    for line in CALLS.replace("\n    ", " ").strip().splitlines():
        calls = [call[:-1].split("(", 1) for call in line.split(" .")]
        owner = reduce(getattr, calls[0][0].split("."), rig)
        for i, (name, wanted) in enumerate(calls):
            assert parameters(getattr(owner, name) if i else owner).startswith(wanted + ","), line
