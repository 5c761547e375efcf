<#import "layout.ftlh" as layout>
<@layout.page title="Choose a new password" script="reset">
  <section id="choose">
    <h1 tabindex="-1">Choose a new password</h1>
    <p id="owner"></p>
    <form method="post" novalidate>
      <#-- Tells a password manager which entry to update. -->
      <input id="username" name="username" type="text" autocomplete="username" hidden>
      <label for="password">New password</label>
      <p id="advice" class="hint">At least ${minLength} characters of any kind. A few unrelated words
        work well.</p>
      <input id="password" name="password" type="password" autocomplete="new-password"
        autocapitalize="none" spellcheck="false" required aria-describedby="advice fault"
        passwordrules="minlength: ${minLength}">
      <label for="repeat">New password again</label>
      <input id="repeat" type="password" autocomplete="new-password" autocapitalize="none"
        spellcheck="false" required aria-describedby="fault">
      <label class="choice"><input id="reveal" type="checkbox"> Show password</label>
      <p id="fault" class="fault" role="alert"></p>
      <button type="submit" class="action">Change password</button>
    </form>
  </section>

  <section id="done" hidden>
    <h1 tabindex="-1">Your password is changed</h1>
    <p>You can sign in with it now. We have also sent you a mail to confirm the change.</p>
    <@layout.signIn text="Sign in" class="action"/>
  </section>

  <section id="dead" hidden>
    <h1 tabindex="-1">This link does not work</h1>
    <p>It has been used, has run out, or was not copied whole.</p>
    <p><a class="action" href="forgot">Get a new link</a></p>
  </section>

  <section id="unsure" hidden>
    <h1 tabindex="-1">Your password may have changed</h1>
    <p>Something went wrong, and we cannot tell whether it was saved. Try to sign in with the new
      password. If that fails, get a new link: this one is used up.</p>
    <@layout.signIn text="Sign in" class="action"/>
    <p><a href="forgot">Get a new link</a></p>
  </section>
</@layout.page>
