"""Runs inside Blender: imports what Limber writes, and exports FBX for Limber to read. See run.sh."""
import builtins
import contextlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix, Vector, kdtree

PROGRAM, *CHOSEN = sys.argv[sys.argv.index("--") + 1:]
SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
TAKE = "/usr/share/assimp/models/BVH/01_01.bvh"  # Jumps and a turn, at 120 Hz.
PART = ("--from", "7", "--to", "10")
MILLIMETRE = 0.001

if bpy.app.version < (3, 6):  # Its importers are older than Debian 12's NumPy and Python.
    numpy.bool = bool
    import io_anim_bvh.import_bvh
    io_anim_bvh.import_bvh.open = lambda path, mode: builtins.open(path, mode.replace("U", ""))


def limber(*words):
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, f"limber {' '.join(map(str, words))}\n{done.stdout}{done.stderr}"
    return done.stdout


def shared(name):
    if not SHARED.is_dir():
        assert os.environ.get("CI") != "true", f"{SHARED} is missing"
        raise unittest.SkipTest(f"{SHARED} is missing")
    return SHARED / name


def open_in_blender(path, rate):
    """Imports a file as docs/animators.md says. Returns its armature."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = rate
    with contextlib.redirect_stdout(io.StringIO()):
        if str(path).endswith(".bvh"):
            bpy.ops.import_anim.bvh(filepath=str(path), update_scene_fps=True)
        elif str(path).endswith(".fbx"):
            bpy.ops.import_scene.fbx(filepath=str(path), anim_offset=0)
        else:
            bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)
    armature = max((o for o in bpy.context.scene.objects if o.type == "ARMATURE"), key=lambda o: len(o.pose.bones))
    for item in bpy.context.scene.objects:  # The avatar may have clips of its own.
        for track in item.animation_data.nla_tracks if item.animation_data else []:
            if track.name == "Limber":
                item.animation_data.action = track.strips[0].action
    return armature


def joints_in_blender(armature, nodes, frame):
    """In Limber's axes, which have Y up where Blender's have Z."""
    bpy.context.scene.frame_set(frame)
    places = {bone: armature.matrix_world @ armature.pose.bones[node].head for bone, node in nodes.items()}
    return {bone: Vector((place.x, place.z, -place.y)) for bone, place in places.items()}


def nodes_of(path):
    return json.loads(limber("rig", path, "--json"))["bones"]


def skin_in_blender(frame):
    bpy.context.scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    skinned = [o.evaluated_get(graph) for o in bpy.context.scene.objects if o.type == "MESH" and o.find_armature()]
    return [o.matrix_world @ vertex.co for o in skinned for vertex in o.data.vertices]


def farthest(points, others):
    tree = kdtree.KDTree(len(others))
    for index, point in enumerate(others):
        tree.insert(point, index)
    tree.balance()
    return max(tree.find(point)[2] for point in points)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def assert_joints_match(self, path, rate, tolerance=MILLIMETRE):
        """Holds every frame of a file, as Blender plays it, against solved.json."""
        frames = json.loads(Path("solved.json").read_text())["frames"]
        nodes = {bone: node for bone, node in nodes_of(path).items() if bone in frames[0]["bones"]}
        self.assertGreaterEqual(len(nodes), 15)
        self.assertGreater(len(frames), rate)
        armature = open_in_blender(path, rate)
        first = round(armature.animation_data.action.frame_range[0])
        worst = max(((place - Vector(frame["bones"][bone]["position"])).length, bone, index)
                    for index, frame in enumerate(frames)
                    for bone, place in joints_in_blender(armature, nodes, first + index).items())
        print(f"{self.id()}: {path} is within {worst[0] / MILLIMETRE:.3f} mm")
        self.assertLess(worst[0], tolerance, f"{path}: {worst[1]} in frame {worst[2]}")


class Exports(Case):
    def check(self, *avatar):
        for rate, options in ((120, PART), (30, (*PART, "--fps", "30", "--smooth", "8"))):
            for output in ("solved.json", "take.glb", "take.bvh"):
                limber("solve", TAKE, *avatar, *options, "-o", output)
            self.assert_joints_match("take.glb", rate)
            self.assert_joints_match("take.bvh", rate)
        limber("solve", TAKE, *avatar, *options, "--max-error", "3", "-o", "thin.glb")
        self.assert_joints_match("thin.glb", rate, 3 * MILLIMETRE)

    def test_mannequin(self):
        self.check()

    def test_vrm(self):
        self.check("--avatar", shared("avatars/vrm0_godette.vrm"))

    def test_glb(self):
        self.check("--avatar", shared("avatars/ue_female.glb"))


class Fbx(Case):
    def export_mannequin(self, **settings):
        """Writes mannequin.fbx with a take, a shape key and a texture. A copy of its mesh has another origin."""
        for output in ("solved.json", "take.glb"):
            limber("solve", TAKE, *PART, "--fps", "30", "-o", output)
        open_in_blender("take.glb", 30)
        body = next(o for o in bpy.context.scene.objects if o.type == "MESH" and o.find_armature())
        twin = body.copy()
        twin.data = body.data.copy()
        bpy.context.scene.collection.objects.link(twin)
        twin.matrix_world = Matrix.Translation((1, 2, 3)) @ Matrix.Rotation(1, 4, "X") @ Matrix.Scale(2, 4)
        twin.data.transform(twin.matrix_world.inverted() @ body.matrix_world)
        body.shape_key_add(name="Basis")
        body.shape_key_add(name="Smile").data[0].co.x += 0.01
        body.data.uv_layers.new()
        image = bpy.data.images.new("skin", 4, 4)
        image.filepath_raw = os.path.abspath("textures/skin.png")
        image.file_format = "PNG"
        image.save()
        tree = body.data.materials[0].node_tree
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = image
        tree.links.new(texture.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
        bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 90
        with contextlib.redirect_stdout(io.StringIO()):
            bpy.ops.export_scene.fbx(filepath="mannequin.fbx", bake_anim_simplify_factor=0, add_leaf_bones=False,
                                     bake_anim_use_nla_strips=False, bake_anim_use_all_actions=False, **settings)

    def check(self, **settings):
        self.export_mannequin(**settings)
        limber("compare", "solved.json", "mannequin.fbx", "--by", "worst", "--tolerance", "0.1")

        # As an avatar, it must be skinned to the same surface as the mannequin that it was made from.
        limber("retarget", "take.glb", "--avatar", "mannequin.fbx", "--clip", "Limber", "-o", "from_fbx.glb")
        limber("retarget", "take.glb", "-o", "direct.glb")
        open_in_blender("direct.glb", 30)
        wanted = skin_in_blender(45)
        open_in_blender("from_fbx.glb", 30)
        got = skin_in_blender(45)
        self.assertLess(max(farthest(got, wanted), farthest(wanted, got)), MILLIMETRE)
        self.assertTrue(any("Smile" in shapes.key_blocks for shapes in bpy.data.shape_keys))
        self.assertEqual([tuple(image.size) for image in bpy.data.images if image.packed_file], [(4, 4)])

        for output in ("solved.json", "again.glb"):
            limber("solve", TAKE, "--avatar", "mannequin.fbx", *PART, "--fps", "30", "-o", output)
        self.assert_joints_match("again.glb", 30)

    def test_y_up_in_centimetres_with_a_texture_by_absolute_path(self):
        self.check(path_mode="ABSOLUTE")

    def test_z_up_in_metres_with_an_embedded_texture(self):
        self.check(axis_up="Z", axis_forward="Y", apply_scale_options="FBX_SCALE_ALL", path_mode="COPY",
                   embed_textures=True)

    def test_a_skeleton_with_no_mesh_gives_an_armature(self):
        for output in ("solved.json", "take.glb"):
            limber("solve", TAKE, "--avatar", shared("fbx/maya.fbx"), *PART, "--fps", "30", "-o", output)
        self.assert_joints_match("take.glb", 30)

    def check_clip(self, path, centimetres, bones=""):
        """Blender's own reader of FBX gives the joints that Limber's must."""
        nodes = {bone: node for bone, node in nodes_of(path).items() if re.search(bones, bone)}
        armature = open_in_blender(path, 30)
        rate = bpy.context.scene.render.fps  # The importer sets it.
        first, last = map(round, armature.animation_data.action.frame_range)
        frames = [{"time": (frame - first) / rate,
                   "bones": {bone: {"position": list(place)}
                             for bone, place in joints_in_blender(armature, nodes, frame).items()}}
                  for frame in (*range(first, last, 10), last)]
        Path("blender.json").write_text(json.dumps({"format": "limber-bones", "version": 1, "frames": frames}))
        limber("compare", "blender.json", path, "--by", "worst", "--tolerance", centimetres)

    def test_a_clip_from_3ds_max(self):
        self.check_clip(shared("fbx/biped.fbx"), 0.1, bones="hips|Leg|Foot|Toes")
        # Biped bends at a joint between the hips and the spine, which Limber's humanoid does not have.
        self.check_clip(shared("fbx/biped.fbx"), 3)

    def test_a_clip_from_maya(self):
        self.check_clip(shared("fbx/maya.fbx"), 0.1)


if not unittest.main(argv=["blender_test", *CHOSEN], exit=False, warnings="ignore").result.wasSuccessful():
    sys.exit(1)
