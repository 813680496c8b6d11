"""Real git checkouts."""

import subprocess


def git(folder, *arguments):
    author = ["-c", "user.name=Builder", "-c", "user.email=builder@example.org", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *author, *arguments], cwd=folder, check=True, capture_output=True, encoding="utf-8")
    return done.stdout.strip()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def commit(folder, subject, files):
    """Commit these files, making the checkout first if there is none, and return the commit's id."""
    write(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    git(folder, "add", *files)
    git(folder, "commit", "-q", "-m", subject)
    return git(folder, "rev-parse", "HEAD")
