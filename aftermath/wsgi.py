from django.core.wsgi import get_wsgi_application

from aftermath.cli import load_settings

load_settings()
application = get_wsgi_application()
