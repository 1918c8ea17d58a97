// Makes the motion that the page opens with, from a capture that Debian's assimp-testmodels installs.
import { readFileSync } from 'node:fs';
import { Avatar, init, Pose, Writer } from 'limber';

const CAPTURE = process.env.OPENING_CAPTURE ?? '/usr/share/assimp/models/BVH/01_01.bvh';
const KEYS_A_SECOND = 30;

/** The capture on the mannequin, as the bytes of a VRMA file. */
export async function writeOpening() {
    await init();
    const mannequin = Avatar.mannequin();
    const clip = Avatar.load(readFileSync(CAPTURE)).readClip().retarget(mannequin.rig);
    const [writer, pose] = [new Writer(mannequin, 'vrma'), new Pose()];
    // The capture's first frame is a T-pose, so the keys start after it.
    for (let key = 1; key <= clip.duration * KEYS_A_SECOND; key++)
        writer.add(key / KEYS_A_SECOND, clip.sample(key / KEYS_A_SECOND, pose));
    return writer.finish();
}
