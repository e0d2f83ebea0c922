"""The services for memories."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.pipeline import PipelineParts

if TYPE_CHECKING:
    from distilld.services.corrections import Corrections
    from distilld.services.memories import Memories
    from distilld.services.provenance import Provenance
    from distilld.services.purge import Purging


class MemoryServices(PipelineParts):
    @cached_property
    def memories(self) -> "Memories":
        from distilld.services.memories import Memories

        return Memories(self.store)

    @cached_property
    def corrections(self) -> "Corrections":
        from distilld.services.corrections import Corrections

        return Corrections(self.store, self.memories)

    @cached_property
    def purging(self) -> "Purging":
        from distilld.services.purge import Purging

        return Purging(self.store, lambda: self.journal, lambda turn_ids: self.sessions.remove(turns=turn_ids))

    @cached_property
    def provenance(self) -> "Provenance":
        from distilld.services.provenance import Provenance

        return Provenance(self.memories, self.events, lambda: self.journal)
