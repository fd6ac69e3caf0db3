"""Threads that share a queue, and take the interpreter's lock from each other."""
import queue
import threading

jobs = queue.Queue(4)
results = []


def work(name):
    while (job := jobs.get()) is not None:
        results.append((name, sum(i * i for i in range(job))))


workers = [threading.Thread(target=work, args=(name,)) for name in range(3)]
for worker in workers:
    worker.start()
for job in [*range(0, 20000, 1000), None, None, None]:
    jobs.put(job)
for worker in workers:
    worker.join()
print("sum", sum(total for _, total in results))
print([name for name, _ in results])
