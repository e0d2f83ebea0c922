"""The services for projects."""

from functools import cached_property
from typing import TYPE_CHECKING

from distilld.app.memories import MemoryServices
from distilld.dsh.workspaces import used_directories

if TYPE_CHECKING:
    from distilld.services.linking import Linking
    from distilld.services.project_list import ProjectList
    from distilld.services.sharing import Sharing
    from distilld.services.transfer.exporting import Exporting
    from distilld.services.transfer.importing import Importing
    from distilld.services.transfer.note_import import NoteImport


class ProjectServices(MemoryServices):
    @cached_property
    def project_list(self) -> "ProjectList":
        from distilld.services.project_list import ProjectList

        return ProjectList(self.store)

    @cached_property
    def sharing(self) -> "Sharing":
        from distilld.services.sharing import Sharing

        return Sharing(self.store)

    @cached_property
    def linking(self) -> "Linking":
        from distilld.services.linking import Linking

        return Linking(self.store)

    @cached_property
    def exporting(self) -> "Exporting":
        from distilld.services.transfer.exporting import Exporting

        return Exporting(self.store, self.home.state)

    @cached_property
    def importing(self) -> "Importing":
        from distilld.services.transfer.importing import Importing

        return Importing(
            self.store, self.home.state, lambda scope, purged: self.purging.apply(scope, purged), dry_run=self.dry_run
        )

    @cached_property
    def note_import(self) -> "NoteImport":
        from distilld.services.transfer.note_import import NoteImport

        return NoteImport(
            self.store,
            self.home.dsh,
            lambda: used_directories(self.home.dsh, self.session_roots()),
            lambda root: self.settings.ignores(root),
            dry_run=self.dry_run,
        )
