# The threads of a VecEnv: one for each shard, for the length of a job.

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_start_new_thread, PyThread_type_lock,
)

from ddz_core.env.stepping cimport Shard

cdef enum:
    MAX_THREADS = 256

ctypedef void (*Job)(Shard*) noexcept nogil

cdef struct Task:
    Job job
    Shard* shard
    PyThread_type_lock running  # held until a thread has done the job


cdef inline void run_task(void* argument) noexcept nogil:
    cdef Task* task = <Task*>argument
    task.job(task.shard)
    PyThread_release_lock(task.running)


cdef inline void run_all(Job job, Shard* shards, int count) noexcept:
    """Does a job on each shard: the first in this thread, and any for which no thread can be started.

    No thread outlives the call, so a forked child finds nothing missing.
    """
    cdef Task[MAX_THREADS] tasks
    cdef int at
    for at in range(count):
        tasks[at] = Task(job, &shards[at], NULL)
        if at:
            tasks[at].running = PyThread_allocate_lock()
        if tasks[at].running:
            PyThread_acquire_lock(tasks[at].running, WAIT_LOCK)
            if PyThread_start_new_thread(run_task, &tasks[at]) == -1:
                PyThread_free_lock(tasks[at].running)
                tasks[at].running = NULL
    with nogil:
        for at in range(count):
            if tasks[at].running:
                PyThread_acquire_lock(tasks[at].running, WAIT_LOCK)
            else:
                job(&shards[at])
    for at in range(count):
        if tasks[at].running:
            PyThread_free_lock(tasks[at].running)
