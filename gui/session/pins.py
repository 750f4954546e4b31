"""Computing again the runs that were pinned when a scene was saved or left."""

from collections.abc import Callable
from functools import partial

from core.base.errors import InputError
from core.em.position import Position
from core.em.reading import same_data
from core.em.scene import Scene
from core.explain.ghost import Ghost
from gui.session.jobs import Job
from gui.session.session import Session


class PinRestorer:
    """Each pin is computed as far as it had been seen, and then handed to `arrive` or `fail`."""

    def __init__(
        self, session: Session, arrive: Callable[[Ghost], None], fail: Callable[[str, InputError], None]
    ) -> None:
        self._session, self._arrive, self._fail = session, arrive, fail
        self.jobs: dict[str, Job] = {}

    def restore(self, name: str, scene: Scene) -> None:
        run = self._session.run
        try:
            rows = run.rows if same_data(run.topic.data, scene, run.scene) else None
            job = self.jobs[name] = Job(scene, rows, run)
            job.reach(Position.parse(scene.step).stop)
        except InputError as error:
            self._failed(name, error)
            return
        job.advanced.connect(partial(self._advanced, name))
        job.failed.connect(partial(self._failed, name))
        job.start()
        self._advanced(name)

    def cancel(self) -> None:
        for job in self.jobs.values():
            job.cancel()
        self.jobs = {}

    def _advanced(self, name: str) -> None:
        job = self.jobs.get(name)
        if job and job.run and job.has(seen := Position.parse(job.scene.step).stop):
            self.jobs.pop(name).cancel()
            self._arrive(Ghost(name, job.run, min(seen, job.run.last_stop)))

    def _failed(self, name: str, error: InputError) -> None:
        self.jobs.pop(name, None)
        self._fail(name, error)
