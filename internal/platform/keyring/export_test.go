package keyring

func (k *Keyring) TokenKey() []byte { return k.secrets[0].token }
