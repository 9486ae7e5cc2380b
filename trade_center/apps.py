from django.apps import AppConfig


class TradeCenterConfig(AppConfig):
    name = "trade_center"
