"""Links into the survey's repository. Each is empty where `repo_url` is not set."""

from urllib.parse import quote

from litledger.model.settings import Settings


def edit_url(settings: Settings, slug: str, name: str) -> str:
    path = quote(f"{settings.branch}/{settings.repo_folder}{settings.papers_path}/{slug}/{name}")
    return settings.repo_url and f"{settings.repo_url}/edit/{path}"


def contest_url(settings: Settings, encoded_slug: str = "", about: str = "") -> str:
    """The filled-in issue form. The slug comes percent-encoded, so that a stencil's slot can stand for it."""
    form = f"{settings.repo_url}/issues/new?template=contest.yml"
    if encoded_slug:
        about = quote(about)
        form += (
            f"&title=Contest:+{encoded_slug}{about and '+' + about}&paper={encoded_slug}{about and '&about=' + about}"
        )
    return settings.repo_url and form
