// Plays a GLB's last animation in three.js, without a browser, and says where its bones and its skin are.
import { readFileSync } from 'node:fs';
import { AnimationMixer, Quaternion, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// Node cannot decode pictures, and these checks do not need them.
function withoutTextures(parser) {
    parser.assignTexture = parser.loadTextureImage = async () => null;
    return { name: 'withoutTextures' };
}

// The vertices that follow only `bone` and the bones under it, as [mesh, index].
function verticesOf(scene, bone) {
    const family = new Set();
    bone.traverse((node) => family.add(node));
    const found = [];
    scene.traverse((mesh) => {
        if (!mesh.isSkinnedMesh) return;
        const { skinIndex, skinWeight } = mesh.geometry.attributes;
        for (let index = 0; index < skinIndex.count; index++) {
            const weight = [0, 1, 2, 3]
                .filter((slot) => family.has(mesh.skeleton.bones[skinIndex.getComponent(index, slot)]))
                .reduce((sum, slot) => sum + skinWeight.getComponent(index, slot), 0);
            if (weight > 0.99) found.push([mesh, index]);
        }
    });
    return found;
}

export function loadFile(path, ...plugins) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    for (const plugin of [withoutTextures, ...plugins]) loader.register(plugin);
    return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

export async function loadPlayer(path) {
    const { scene, parser, animations } = await loadFile(path);
    const nodes = await parser.getDependencies('node');
    const joints = new Set(parser.json.skins?.flatMap((skin) => skin.joints));
    const mixer = new AnimationMixer(scene);
    scene.updateMatrixWorld(true);

    return {
        showBindPose() {
            scene.traverse((mesh) => mesh.skeleton?.pose());
            scene.updateMatrixWorld(true);
        },

        seek(time) {
            mixer.clipAction(animations.at(-1)).play();
            mixer.setTime(time);
            scene.updateMatrixWorld(true);
        },

        // `skin` is the middle of the vertices that the bone carries, or null if it carries none.
        locate(name) {
            const named = nodes.filter((_, index) => parser.json.nodes[index].name === name);
            const bone = named.find((node) => joints.has(nodes.indexOf(node))) ?? named[0];
            const vertices = verticesOf(scene, bone);
            const sum = new Vector3();
            for (const [mesh, index] of vertices)
                sum.add(mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())));
            return {
                position: bone.getWorldPosition(new Vector3()),
                rotation: bone.getWorldQuaternion(new Quaternion()),
                skin: vertices.length ? sum.divideScalar(vertices.length) : null,
            };
        },
    };
}
