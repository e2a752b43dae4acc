"""WhatsApp's exported chats, from Android and iOS, in any language."""

from graphbrain.importers.whatsapp.chat import WhatsApp, recognises

__all__ = ["WhatsApp", "recognises"]
