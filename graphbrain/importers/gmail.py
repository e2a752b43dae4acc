"""Gmail's own labels, which Takeout writes in the language of the account."""

import unicodedata


def _labels(text: str) -> frozenset[str]:
    names = unicodedata.normalize("NFKC", text).casefold().split(",")
    return frozenset(filter(None, (" ".join(name.split()).strip('"') for name in names)))


_DRAFTS = _labels(
    """Draft, Drafts, Brouillon, Brouillons, Entwurf, Entwürfe, Borrador, Borradores, Rascunho,
    Rascunhos, Bozza, Bozze, Concept, Concepten, Utkast, Kladde, Kladder, Luonnos, Luonnokset,
    Wersja robocza, Wersje robocze, Koncept, Koncepty, Piszkozat, Piszkozatok, Ciornă, Ciorne,
    Mesaje nefinalizate, Taslak, Taslaklar, Черновик, Черновики, Чернетка, Чернетки, Чернови,
    Πρόχειρο, Πρόχειρα, Esborrany, Esborranys, Skice, Osnutki, Draf, Thư nháp, Bản nháp, 下書き,
    草稿, 草稿箱, 임시보관함, مسودة, المسودات, مسودات, טיוטה, טיוטות, ड्राफ़्ट, ร่างจดหมาย"""
)
_SPAM = _labels(
    """Spam, Junk, Pourriel, Pourriels, Courrier indésirable, Correo no deseado, Posta indesiderata,
    Skräppost, Søppelpost, Roskaposti, Correu brossa, Vsiljena pošta, Neželjena pošta, Спам,
    Ανεπιθύμητα, Thư rác, 迷惑メール, 垃圾邮件, 垃圾郵件, 스팸, 스팸함, ספאם, स्पैम, สแปม,
    จดหมายขยะ, الرسائل غير المرغوب فيها, هرزنامه, Šlamštas, Mēstules, Rämpspost"""
)
_DELIVERED = _labels(
    """Sent, Inbox, Chat, Archived, Messages envoyés, Envoyé, Envoyés, Boîte de réception, Gesendet,
    Posteingang, Enviado, Enviados, Enviadas, Recibidos, Caixa de entrada, Inviati, Posta inviata,
    Posta in arrivo, Verzonden, Skickat, Sendt, Lähetetyt, Wysłane, Odeslané, Odoslané, Elküldött,
    Trimise, Gönderilmiş Postalar, Gönderilenler, Отправленные, Надіслані, Изпратени, Απεσταλμένα,
    Enviats, Terkirim, Đã gửi, 送信済み, 送信済みメール, 已发送, 已发邮件, 寄件備份, 보낸편지함,
    البريد المرسل, נשלח, דואר יוצא, ส่งแล้ว"""
)


def is_draft_or_spam(labels: str) -> bool:
    return not _labels(labels).isdisjoint(_DRAFTS | _SPAM)


def may_be_draft(labels: str) -> bool:
    """For a mail that no server received: only a label tells a sent mail from a draft."""
    return bool(labels) and _labels(labels).isdisjoint(_DELIVERED)
