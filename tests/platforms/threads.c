// Two threads run batches that share a rig and their inputs, and get what single updates give. `make sanitize-threads`
// runs this under ThreadSanitizer.
#include "dancer.h"

#include <pthread.h>
#include <string.h>

enum { THREADS = 2, CROWD = 19, FRAMES = 4 * RATE };

typedef struct worker {
    pthread_t thread;
    limber_body_job jobs[CROWD];
    limber_transform locals[FRAMES][CROWD][LIMBER_BONE_COUNT];
} worker;

static limber_device devices[FRAMES][CROWD][THREE_POINTS];
static limber_input inputs[FRAMES][CROWD];

static void *play(void *context) {
    worker *worker = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD; i++) {
            worker->jobs[i].input = &inputs[frame][i];
            worker->jobs[i].locals = worker->locals[frame][i];
        }
        expect(limber_batch_update(worker->jobs, CROWD, UINT32_MAX, NULL) == LIMBER_OK, "a batch was refused");
    }
    return NULL;
}

static void check_member(const limber_rig *rig, const worker *workers, int member) {
    limber_body *body = NULL;
    must(limber_body_create(rig, NULL, &body, &error));
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_transform locals[LIMBER_BONE_COUNT];
        must(limber_body_update(body, &inputs[frame][member], &error));
        must(limber_rig_write_locals(rig, limber_body_get_pose(body), locals, LIMBER_BONE_COUNT));
        for (const worker *worker = workers; worker < workers + THREADS; worker++)
            expect(memcmp((const char *)locals, (const char *)worker->locals[frame][member], sizeof locals) == 0,
                   "a thread's batch differs from single updates");
    }
    limber_body_destroy(body);
}

int main(void) {
    static worker workers[THREADS];
    limber_rig *rig = NULL;
    limber_pose *pose = NULL;
    must(limber_rig_create_mannequin(NULL, &rig, &error));
    must(limber_pose_create(NULL, &pose, &error));
    for (int i = 0; i < CROWD; i++) {
        for (int frame = 0; frame < FRAMES; frame++)
            inputs[frame][i] = record_member(rig, pose, i, frame, devices[frame][i]);
        for (worker *worker = workers; worker < workers + THREADS; worker++) {
            worker->jobs[i] = (limber_body_job){.size = sizeof(limber_body_job), .local_count = LIMBER_BONE_COUNT};
            must(limber_body_create(rig, NULL, &worker->jobs[i].body, &error));
        }
    }

    for (worker *worker = workers; worker < workers + THREADS; worker++)
        expect(pthread_create(&worker->thread, NULL, play, worker) == 0, "a thread would not start");
    for (worker *worker = workers; worker < workers + THREADS; worker++)
        pthread_join(worker->thread, NULL);

    for (int i = 0; i < CROWD; i++) {
        check_member(rig, workers, i);
        for (worker *worker = workers; worker < workers + THREADS; worker++)
            limber_body_destroy(worker->jobs[i].body);
    }
    limber_pose_destroy(pose);
    limber_rig_destroy(rig);
    return EXIT_SUCCESS;
}
