from celery import shared_task

from accounts.models import User


@shared_task
def create_user(name):
    """Shows that a worker hears this test's queue and writes to this test's database."""
    User.objects.create_user(name)
